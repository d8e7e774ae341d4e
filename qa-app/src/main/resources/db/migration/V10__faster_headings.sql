-- The same words as before. PostgreSQL matches a counted repetition many times more slowly.
create or replace function askwire_app.heading_of(title text, body text, tags text[]) returns tsvector
language sql stable
return setweight(askwire_app.words_of(
         case when title ~ '\S' then left(title, 1000)
              else coalesce(left(substring(left(body, 1000) from '\S[^\n]*'), 200), '') end), 'A')
    || setweight(askwire_app.words_of(left(array_to_string(tags, ' '), 1000)), 'B');
