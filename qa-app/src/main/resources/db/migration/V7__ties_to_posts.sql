-- Votes, follows, mutes and import keys name posts. Foreign keys would make a plain TRUNCATE of the
-- posts fail, and its CASCADE wipe unrelated rows, so triggers do their work. These run with the
-- owner's rights, so that a writer of posts needs none in this schema.

create index mute_by_question on askwire_app.mute (question_id) where question_id is not null;
create index imported_post_by_question on askwire_app.imported_post (question_id) where question_id is not null;

-- The lock makes a deletion of the post wait for this row, and so see it.
create function askwire_app.require_post() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
begin
  if new.question_id is not null then
    perform from public.question where id = new.question_id for key share;
  else
    perform from public.answer where id = new.answer_id for key share;
  end if;
  if not found then
    raise foreign_key_violation using message = format('the post of this %s does not exist', tg_table_name);
  end if;
  return new;
end $$;

create trigger require_post before insert or update of question_id on askwire_app.follow
  for each row when (new.question_id is not null) execute function askwire_app.require_post();
create trigger require_post before insert or update of question_id, answer_id on askwire_app.vote
  for each row execute function askwire_app.require_post();

-- A mute outlasts its question for the sake of waiting mail, until another question takes the id.
create function askwire_app.keep_question_ties() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
begin
  if tg_op = 'INSERT' then
    delete from askwire_app.mute where question_id = any (array(select id from added));
  elsif tg_op = 'UPDATE' then
    delete from askwire_app.mute where question_id = new.id;
    update askwire_app.mute set question_id = new.id where question_id = old.id;
    update askwire_app.vote set question_id = new.id where question_id = old.id;
    update askwire_app.follow set question_id = new.id where question_id = old.id;
    update askwire_app.imported_post set question_id = new.id where question_id = old.id;
  elsif tg_op = 'DELETE' then
    delete from askwire_app.vote where question_id = old.id;
    delete from askwire_app.follow where question_id = old.id;
    update askwire_app.imported_post set question_id = null where question_id = old.id;
  else
    delete from askwire_app.vote where question_id is not null;
    delete from askwire_app.follow where question_id is not null;
    truncate askwire_app.imported_post;
  end if;
  return null;
end $$;

create trigger ties_on_insert after insert on public.question
  referencing new table as added execute function askwire_app.keep_question_ties();
create trigger ties_on_new_id after update of id on public.question
  for each row when (old.id <> new.id) execute function askwire_app.keep_question_ties();
create trigger ties_on_delete after delete on public.question
  for each row execute function askwire_app.keep_question_ties();
create trigger ties_on_truncate after truncate on public.question
  execute function askwire_app.keep_question_ties();

create function askwire_app.keep_answer_ties() returns trigger language plpgsql
security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off as $$
begin
  if tg_op = 'UPDATE' then
    update askwire_app.vote set answer_id = new.id where answer_id = old.id;
  elsif tg_op = 'DELETE' then
    delete from askwire_app.vote where answer_id = old.id;
  else
    delete from askwire_app.vote where answer_id is not null;
  end if;
  return null;
end $$;

create trigger ties_on_new_id after update of id on public.answer
  for each row when (old.id <> new.id) execute function askwire_app.keep_answer_ties();
create trigger ties_on_delete after delete on public.answer
  for each row execute function askwire_app.keep_answer_ties();
create trigger ties_on_truncate after truncate on public.answer
  execute function askwire_app.keep_answer_ties();
