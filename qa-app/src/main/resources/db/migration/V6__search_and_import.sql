-- Ranking needs each post's words ready-made. They are kept beside the posts, not in them, because
-- the log carries a post's whole row. Triggers write them, so plain SQL is searchable at once.

create table askwire_app.question_words (
  question_id bigint primary key,
  heading     tsvector not null, -- title and tags
  words       tsvector not null  -- title, tags and text
);

create table askwire_app.answer_words (
  answer_id   bigint primary key,
  question_id bigint not null,
  words       tsvector not null
);

-- Never fails, since 100,000 characters fit a tsvector. PostgreSQL checks a word's length before it
-- lowers the case, which makes some letters longer, so that is done first. Without the replacing, it
-- would take java.io.IOException or a/b for one word, and drop <div> altogether.
create function askwire_app.words_of(content text) returns tsvector language sql immutable
return to_tsvector('english', replace(replace(replace(replace(replace(replace(lower(left(content, 100000)),
  '.', ' '), '/', ' '), '-', ' '), '<', ' '), '&', ' '), '@', ' '));

create function askwire_app.heading_of(title text, body text, tags text[]) returns tsvector language sql stable
return setweight(askwire_app.words_of(
    case when title ~ '\S' then left(title, 1000) else coalesce(substring(left(body, 1000) from '\S[^\n]{0,199}'), '') end), 'A')
  || setweight(askwire_app.words_of(left(array_to_string(tags, ' '), 1000)), 'B');

-- With the owner's rights, so that a writer needs none in this schema.
create function askwire_app.index_questions() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set client_min_messages = warning as $$
begin
  if tg_op = 'TRUNCATE' then
    truncate askwire_app.question_words;
  end if;
  if tg_op in ('UPDATE', 'DELETE') then
    delete from askwire_app.question_words where question_id = any (array(select id from removed));
  end if;
  if tg_op in ('INSERT', 'UPDATE') then
    insert into askwire_app.question_words
    select id, heading, heading || setweight(askwire_app.words_of(text), 'C')
    from (select id, text, askwire_app.heading_of(title, text, tags) as heading from added offset 0) headed;
  end if;
  return null;
end $$;

create function askwire_app.index_answers() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set client_min_messages = warning as $$
begin
  if tg_op = 'TRUNCATE' then
    truncate askwire_app.answer_words;
  end if;
  if tg_op in ('UPDATE', 'DELETE') then
    delete from askwire_app.answer_words where answer_id = any (array(select id from removed));
  end if;
  if tg_op in ('INSERT', 'UPDATE') then
    insert into askwire_app.answer_words select id, question_id, askwire_app.words_of(text) from added;
  end if;
  return null;
end $$;

create trigger index_inserts after insert on public.question
  referencing new table as added execute function askwire_app.index_questions();
create trigger index_updates after update on public.question
  referencing old table as removed new table as added execute function askwire_app.index_questions();
create trigger index_deletes after delete on public.question
  referencing old table as removed execute function askwire_app.index_questions();
create trigger index_truncates after truncate on public.question execute function askwire_app.index_questions();

create trigger index_inserts after insert on public.answer
  referencing new table as added execute function askwire_app.index_answers();
create trigger index_updates after update on public.answer
  referencing old table as removed new table as added execute function askwire_app.index_answers();
create trigger index_deletes after delete on public.answer
  referencing old table as removed execute function askwire_app.index_answers();
create trigger index_truncates after truncate on public.answer execute function askwire_app.index_answers();

insert into askwire_app.question_words
select id, heading, heading || setweight(askwire_app.words_of(text), 'C')
from public.question, askwire_app.heading_of(title, text, tags) heading;

insert into askwire_app.answer_words select id, question_id, askwire_app.words_of(text) from public.answer;

create index question_by_heading on askwire_app.question_words using gin (heading);
create index question_by_words on askwire_app.question_words using gin (words);
create index answer_by_words on askwire_app.answer_words using gin (words);

-- What each post of a dump became. It outlasts the post, so that a deleted one is not imported again.
create table askwire_app.imported_post (
  dump_id     bigint not null,
  site        integer not null,
  fingerprint bigint not null, -- of its date and body: a dump does not name its site
  question_id bigint,          -- null for an answer, and once the question is deleted
  accepted_id bigint,          -- the dump's id of a question's accepted answer
  primary key (dump_id, site)
);

create sequence askwire_app.imported_site as integer;
