create table askwire_app.person (
  email text primary key, -- In lower case.
  name  text
);

insert into askwire_app.secret (name) values ('pseudonym');

-- Keyed, so that nobody can test a guess at the address.
create function askwire_app.pseudonym(email text, key text) returns text
  language sql stable parallel safe
  return 'Member ' || left(encode(sha256(convert_to(key || lower(email), 'UTF8')), 'hex'), 6);

-- Sign-in links, browsers' sessions and API tokens. Only a hash of each secret is ever sent here.
create table askwire_app.credential (
  id         bigint generated always as identity primary key,
  hash       bytea not null unique,
  kind       text not null check (kind in ('link', 'session', 'token')),
  mode       text not null, -- The ASKWIRE_AUTH that vouched for the address.
  email      text not null,
  note       text not null, -- A token's name, or the page that a link leads on to.
  created_at timestamptz not null default now(),
  expires_at timestamptz not null
);

create index credential_by_person on askwire_app.credential (email, kind);
create index credential_by_expiry on askwire_app.credential (expires_at);

-- What each person has used of a rate limit, as the time when all of it is theirs again.
create unlogged table askwire_app.allowance (
  name    text primary key,
  full_at timestamptz not null
);
