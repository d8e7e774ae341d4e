-- The follows that an unsubscribe link has ended, so that its page can bring them back.
create table askwire_app.ended_follow (
  email       text not null,
  question_id bigint not null, -- of the link
  tag         text not null,
  primary key (email, question_id, tag)
);

-- Which showing of its page has used a sign-in link. A second click there signs in too.
alter table askwire_app.credential add used_by bytea;
