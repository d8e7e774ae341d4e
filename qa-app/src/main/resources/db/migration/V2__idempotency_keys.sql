create schema if not exists askwire_app;

-- A retry carries the post's content again, so its id and time suffice to repeat the first reply.
create table askwire_app.idempotency_key (
  key         text primary key,
  fingerprint bytea not null,
  post_id     bigint not null,
  created_at  timestamptz not null
);

create index idempotency_key_by_age on askwire_app.idempotency_key (created_at);
