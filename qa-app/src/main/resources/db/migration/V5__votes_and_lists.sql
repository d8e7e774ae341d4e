-- A score is imported_score plus the votes, so a vote leaves the post, and the log, alone.
alter table public.question add imported_score integer not null default 0;
alter table public.answer add imported_score integer not null default 0;

-- For a question, or for an answer.
create table askwire_app.vote (
  email       text not null,
  question_id bigint,
  answer_id   bigint,
  value       smallint not null check (value in (-1, 1)),
  check (num_nonnulls(question_id, answer_id) = 1),
  unique (question_id, email) include (value),
  unique (answer_id, email) include (value)
);

create index question_by_tag on public.question using gin (tags);

-- Holds every unanswered question and few others, which spares their list a walk through all the
-- answered ones. Readers check each entry. It has no key, so that no writer waits for another.
create table askwire_app.maybe_unanswered (question_id bigint not null);

create index maybe_unanswered_by_question on askwire_app.maybe_unanswered (question_id);

insert into askwire_app.maybe_unanswered
select id from public.question q where not exists (select from public.answer where question_id = q.id);

create function askwire_app.track_unanswered() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
declare
  settled bigint;
begin
  if tg_op = 'TRUNCATE' then
    insert into askwire_app.maybe_unanswered select id from public.question;
  elsif tg_table_name = 'question' and tg_op = 'DELETE' then
    settled = old.id;
  elsif tg_table_name = 'question' then
    insert into askwire_app.maybe_unanswered values (new.id);
  elsif tg_op = 'INSERT' then
    settled = new.question_id;
  else
    insert into askwire_app.maybe_unanswered select id from public.question where id = old.question_id;
  end if;
  -- At a stricter isolation level, meeting an entry that another writer took would be an error.
  if settled is not null and current_setting('transaction_isolation') = 'read committed' then
    delete from askwire_app.maybe_unanswered where ctid = any (array(
      select ctid from askwire_app.maybe_unanswered where question_id = settled for update skip locked));
  end if;
  return null;
end $$;

create trigger track_unanswered after insert or delete or update of id on public.question
  for each row execute function askwire_app.track_unanswered();
create trigger track_unanswered after insert or delete or update of question_id on public.answer
  for each row execute function askwire_app.track_unanswered();
create trigger track_unanswered_on_truncate after truncate on public.answer
  execute function askwire_app.track_unanswered();
