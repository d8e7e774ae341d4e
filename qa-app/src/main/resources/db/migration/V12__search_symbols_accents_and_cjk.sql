-- Makes a text what is indexed, or a query's word what is looked for: in lower case, without accents,
-- and with C++, C# and .NET spelt as words. Without the last step, PostgreSQL would take
-- java.io.IOException or a/b for one word, and drop <div> altogether.
create function askwire_app.fold(content text) returns text language plpgsql immutable strict as $$
declare
  folded text = left(content, 100000);
begin
  if octet_length(folded) > length(folded) then
    folded = regexp_replace(normalize(folded, nfkd), '[\u00ad\u0300-\u036f\u200c-\u200f\u2060]+', '', 'g');
    -- In the C locale PostgreSQL takes all but ASCII for letters, punctuation and emoji too.
    folded = regexp_replace(normalize(left(folded, 300000), nfc),
      '[\u0080-\u00bf\u00d7\u00f7\u2000-\u2bff\u3000-\u3004\u3008-\u303f\u30fb\ufe00-\ufe6f\ufeff\U0001f000-\U0001faff]+', ' ', 'g');
    -- These have no accent to take off: sharp s, ae, oe, and o, l and d with a stroke.
    folded = translate(folded, chr(216) || chr(248) || chr(321) || chr(322) || chr(272) || chr(273), 'oolldd');
    folded = regexp_replace(regexp_replace(regexp_replace(folded,
      '\u00df', 'ss', 'g'), '[\u00c6\u00e6]', 'ae', 'g'), '[\u0152\u0153]', 'oe', 'g');
  end if;
  -- PostgreSQL checks a word's length before it lowers the case, which makes some letters longer.
  folded = lower(left(folded, 100000));
  if strpos(folded, '++') > 0 then
    folded = regexp_replace(folded, '(^|[^a-z0-9])([a-z])\+\+', '\1 \2plusplus ', 'g');
  end if;
  if strpos(folded, '#') > 0 then
    folded = regexp_replace(folded, '(^|[^a-z0-9])([a-z])#', '\1 \2sharp ', 'g');
  end if;
  if strpos(folded, '.net') > 0 then
    folded = regexp_replace(folded, '((?:^|[^a-z0-9])(?:asp|vb|ado|ml)?)\.net(?![a-z])', '\1 dotnet ', 'g');
  end if;
  return replace(replace(replace(replace(replace(replace(folded,
    '.', ' '), '/', ' '), '-', ' '), '<', ' '), '&', ' '), '@', ' ');
end $$;

-- Chinese and Japanese have no spaces, so each two characters in a row are a word, as is the last of a
-- run. Never fails: 100,000 such pairs still fit a tsvector.
create or replace function askwire_app.words_of(content text) returns tsvector language plpgsql immutable strict as $$
declare
  unspaced constant text = '[\u3005-\u3007\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff]';
  folded text = askwire_app.fold(content);
begin
  if octet_length(folded) > length(folded) and folded ~ unspaced then
    -- The pairs that start at a run's first, third, fifth character, and then those between.
    folded = regexp_replace(folded || ' ' || array_to_string(array(
        select substr(run[1], 2) from regexp_matches(folded, unspaced || '{2,}', 'g') run), ' '),
      unspaced || '{1,2}', ' \& ', 'g');
  end if;
  return to_tsvector('english', folded);
end $$;

-- Only these have other words than before.
update askwire_app.question_words set (heading, words) = (
    select heading, heading || setweight(askwire_app.words_of(text), 'C')
    from askwire_app.heading_of(title, text, tags) heading)
from public.question, concat_ws(' ', title, text, tags) content
where id = question_id and content ~* '[^\x01-\x7f]|\+\+|[a-z]#|\.net';

update askwire_app.answer_words set words = askwire_app.words_of(text)
from public.answer where id = answer_id and text ~* '[^\x01-\x7f]|\+\+|[a-z]#|\.net';

create index answer_words_by_question on askwire_app.answer_words (question_id);

-- For the list by activity.
create index question_by_time on public.question (updated_at);
create index answer_by_time on public.answer (updated_at);

-- A search starts from its rarest word, which the statistics tell.
analyze askwire_app.question_words, askwire_app.answer_words;
