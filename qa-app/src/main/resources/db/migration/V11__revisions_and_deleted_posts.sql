-- Triggers keep what an edit or a deletion would destroy, so that holds for plain SQL too. They take
-- the actor from the setting askwire.actor, and run with the owner's rights.

-- Inserting such a row is no news: the router reports it as restored.
alter table public.question add restored boolean not null default false;
alter table public.answer add restored boolean not null default false;

create table askwire_app.deleted_post (
  id            bigint generated always as identity primary key,
  question_id   bigint not null,
  answer_id     bigint,          -- null for a question
  email         text not null,   -- the author's, in lower case
  post          jsonb not null,  -- the row
  ties          jsonb not null,  -- its votes, follows and import keys
  purged        boolean not null default false,
  -- For an answer whose question is gone too: that deletion, and whether the two were one.
  question_deletion bigint references askwire_app.deleted_post on delete cascade,
  with_question boolean not null default false,
  deleted_by    text,
  deleted_at    timestamptz not null default now()
);

create index deleted_post_by_question on askwire_app.deleted_post (question_id, answer_id);
create index deleted_post_by_question_deletion on askwire_app.deleted_post (question_deletion);
create index deleted_post_by_author on askwire_app.deleted_post using hash (email);
create index deleted_post_by_deleter on askwire_app.deleted_post (deleted_by);
create index deleted_post_by_age on askwire_app.deleted_post (deleted_at);

-- A version that an edit has replaced. It was written by whoever replaced the one before it.
create table askwire_app.revision (
  id          bigint generated always as identity primary key,
  question_id bigint,
  answer_id   bigint,
  -- While the post is deleted, this stands in for its id, which another post may take.
  deletion    bigint references askwire_app.deleted_post on delete cascade,
  title       text,
  text        text, -- null once it is purged
  tags        text[] not null default '{}',
  updated_at  timestamptz not null,
  replaced_by text,
  replaced_at timestamptz not null default clock_timestamp(),
  check (num_nonnulls(question_id, answer_id, deletion) = 1)
);

create index revision_by_question on askwire_app.revision (question_id, id) where question_id is not null;
create index revision_by_answer on askwire_app.revision (answer_id, id) where answer_id is not null;
create index revision_by_deletion on askwire_app.revision (deletion) where deletion is not null;

create function askwire_app.actor() returns text language sql stable
return left(lower(nullif(current_setting('askwire.actor', true), '')), 254);

create function askwire_app.keep_question_history() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
declare
  kept bigint;
begin
  if tg_op = 'TRUNCATE' then
    delete from askwire_app.revision where question_id is not null;
    delete from askwire_app.deleted_post;
  elsif tg_op = 'UPDATE' then
    update askwire_app.revision set question_id = new.id where question_id = old.id and old.id <> new.id;
    update askwire_app.deleted_post set question_id = new.id
    where question_id = old.id and old.id <> new.id and answer_id is not null and question_deletion is null;
    insert into askwire_app.revision (question_id, title, text, tags, updated_at, replaced_by)
    select new.id, old.title, old.text, old.tags, old.updated_at, askwire_app.actor()
    where (old.title, old.text, old.tags) is distinct from (new.title, new.text, new.tags);
  else
    insert into askwire_app.deleted_post (question_id, email, post, ties, deleted_by)
    values (old.id, lower(old.email), to_jsonb(old), jsonb_build_object(
        'votes', array(select vote from askwire_app.vote where question_id = old.id),
        'follows', array(select follow from askwire_app.follow where question_id = old.id),
        'imports', array(select imported_post from askwire_app.imported_post where question_id = old.id)),
      askwire_app.actor())
    returning id into kept;
    update askwire_app.revision set question_id = null, deletion = kept where question_id = old.id;
    -- A script may delete the answers first, in the same transaction.
    update askwire_app.deleted_post set question_deletion = kept, with_question = deleted_at = now()
    where question_id = old.id and answer_id is not null and question_deletion is null;
  end if;
  return old;
end $$;

create function askwire_app.keep_answer_history() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
declare
  kept bigint;
  parent bigint;
begin
  if tg_op = 'TRUNCATE' then
    delete from askwire_app.revision where answer_id is not null;
    delete from askwire_app.deleted_post where answer_id is not null;
  elsif tg_op = 'UPDATE' then
    update askwire_app.revision set answer_id = new.id where answer_id = old.id and old.id <> new.id;
    insert into askwire_app.revision (answer_id, text, updated_at, replaced_by)
    select new.id, old.text, old.updated_at, askwire_app.actor() where old.text <> new.text;
  else
    select max(id) into parent from askwire_app.deleted_post
    where question_id = old.question_id and answer_id is null and deleted_at = now()
      and not exists (select from public.question where id = old.question_id);
    insert into askwire_app.deleted_post
      (question_id, answer_id, email, post, ties, question_deletion, with_question, deleted_by)
    values (old.question_id, old.id, lower(old.email), to_jsonb(old),
      jsonb_build_object('votes', array(select vote from askwire_app.vote where answer_id = old.id)),
      parent, parent is not null, askwire_app.actor())
    returning id into kept;
    update askwire_app.revision set answer_id = null, deletion = kept where answer_id = old.id;
  end if;
  return old;
end $$;

-- Before a deletion, while the votes and follows are still there.
create trigger history_on_delete before delete on public.question
  for each row execute function askwire_app.keep_question_history();
create trigger history_on_update after update of id, title, text, tags on public.question
  for each row execute function askwire_app.keep_question_history();
create trigger history_on_truncate after truncate on public.question
  execute function askwire_app.keep_question_history();

create trigger history_on_delete before delete on public.answer
  for each row execute function askwire_app.keep_answer_history();
create trigger history_on_update after update of id, text on public.answer
  for each row execute function askwire_app.keep_answer_history();
create trigger history_on_truncate after truncate on public.answer
  execute function askwire_app.keep_answer_history();

-- Puts a deleted post back under its id, a question with the answers that went with it.
create function askwire_app.restore(wanted bigint) returns void language plpgsql
set search_path = pg_catalog, pg_temp as $$
declare
  deletions bigint[] = array(
    select id from askwire_app.deleted_post
    where (id = wanted or (question_deletion = wanted and with_question)) and not purged order by id for update);
  -- A new question inherits no mute, so the insert would delete these.
  mutes askwire_app.mute[] = array(
    select mute from askwire_app.mute join askwire_app.deleted_post using (question_id)
    where id = wanted and answer_id is null);
begin
  insert into public.question
  select restored.* from askwire_app.deleted_post,
    jsonb_populate_record(null::public.question, post || '{"restored": true}') restored
  where deleted_post.id = any (deletions) and answer_id is null;

  insert into public.answer
  select restored.* from askwire_app.deleted_post gone,
    jsonb_populate_record(null::public.answer, post || jsonb_build_object(
      'restored', true, 'question_id', gone.question_id, 'accepted', (post -> 'accepted')::boolean
        and not exists (select from public.answer where question_id = gone.question_id and accepted))) restored
  where gone.id = any (deletions) and answer_id is not null order by answer_id;

  insert into askwire_app.mute select * from unnest(mutes) on conflict do nothing;
  insert into askwire_app.vote
  select vote.* from askwire_app.deleted_post, jsonb_populate_recordset(null::askwire_app.vote, ties -> 'votes') vote
  where id = any (deletions);
  insert into askwire_app.follow
  select follow.* from askwire_app.deleted_post, jsonb_populate_recordset(null::askwire_app.follow, ties -> 'follows') follow
  where id = any (deletions);
  update askwire_app.imported_post set question_id = was.question_id
  from askwire_app.deleted_post, jsonb_populate_recordset(null::askwire_app.imported_post, ties -> 'imports') was
  where id = any (deletions) and (imported_post.dump_id, imported_post.site) = (was.dump_id, was.site);

  update askwire_app.revision set deletion = null, answer_id = gone.answer_id,
    question_id = case when gone.answer_id is null then gone.question_id end
  from askwire_app.deleted_post gone where gone.id = any (deletions) and deletion = gone.id;
  update askwire_app.deleted_post set question_deletion = null, with_question = false
  where question_deletion = any (deletions);
  delete from askwire_app.deleted_post where id = any (deletions);
end $$;

-- Tells the router, through the log, to erase the messages that were made of a post in that time.
create function askwire_app.announce_purge(question bigint, answer bigint, since timestamptz, until timestamptz)
returns void language sql as $$
  select pg_logical_emit_message(true, 'askwire.purge',
    jsonb_build_object('question', question, 'answer', answer, 'since', since, 'until', until)::text)
$$;
