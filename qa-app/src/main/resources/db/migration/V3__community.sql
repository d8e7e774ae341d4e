-- The router reads the new columns from the log, and follow, mute and secret from their tables.

alter table public.question
  add tags     text[]  not null default '{}',
  add imported boolean not null default false; -- Inserting such a row notifies nobody.

alter table public.answer
  add accepted boolean not null default false,
  add imported boolean not null default false;

create unique index one_accepted_answer on public.answer (question_id) where accepted;

-- Of a question, or of a tag.
create table askwire_app.follow (
  email       text not null,
  question_id bigint,
  tag         text,
  since       timestamptz not null default now(),
  check (num_nonnulls(question_id, tag) = 1),
  unique (question_id, email),
  unique (tag, email)
);

create index follow_by_person on askwire_app.follow (email);

-- Of a question, of a tag, or with neither, of all mail. It outlasts its question, as waiting mail does.
create table askwire_app.mute (
  email       text not null,
  question_id bigint,
  tag         text,
  check (num_nonnulls(question_id, tag) <= 1)
);

create unique index one_mute on askwire_app.mute (email, (question_id is null), coalesce(question_id, 0), (tag is null), coalesce(tag, ''));

-- Keys that qa-app's instances and the router share.
create table askwire_app.secret (
  name  text primary key,
  value text not null default gen_random_uuid()::text || gen_random_uuid()::text
);

insert into askwire_app.secret (name) values ('unsubscribe');
