-- How far the log has been handled: every commit up to commit_lsn, and rows_done rows of the next.
-- commit_lsn is null until the rows that existed at the first start have been loaded.
CREATE TABLE checkpoint (
  capture    text PRIMARY KEY,
  generation text NOT NULL,
  commit_lsn bigint,
  rows_done  bigint NOT NULL DEFAULT 0,
  sequence   bigint NOT NULL -- Counts the rows handled.
);

-- Published with the captured tables, so that the slot advances while they are quiet.
CREATE TABLE heartbeat (
  capture text PRIMARY KEY,
  beat_at timestamptz NOT NULL
);

-- The aggregates. A row that is not live counts answers that came before their question, or outlast it.
CREATE TABLE question (
  id                bigint PRIMARY KEY,
  email             text,
  title             text,
  text              text,
  tags              text, -- A JSON array.
  imported          boolean,
  live              boolean NOT NULL,
  answer_count      integer NOT NULL,
  peak_answer_count integer NOT NULL
);

-- Channels that have been configured and not turned off since: these store their messages.
CREATE TABLE channel (
  name   text PRIMARY KEY,
  paused boolean NOT NULL DEFAULT false
);

CREATE TABLE outbox (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  channel         text NOT NULL,
  message_id      text NOT NULL,
  rule            text NOT NULL,
  change_type     text NOT NULL,
  question_id     bigint NOT NULL,
  tags            text NOT NULL, -- A JSON array.
  recipient       text,
  summary         text NOT NULL, -- The subject, or how the body starts.
  committed_at    timestamptz NOT NULL,
  headers         text, -- A JSON object. The content goes once it is delivered.
  body            text,
  state           text NOT NULL DEFAULT 'waiting', -- waiting, deferred (until due_at), delivered, withheld, parked, discarded
  due_at          timestamptz,
  attempts        integer NOT NULL DEFAULT 0,
  failing_since   timestamptz,
  last_attempt_at timestamptz,
  last_reply      text,
  failures        jsonb -- The last ten, each with its time and reply.
) WITH (toast_tuple_target = 8160); -- An ordinary mail lives for milliseconds: do not compress it.

CREATE INDEX outbox_waiting ON outbox (channel, id) WHERE state = 'waiting';
CREATE INDEX outbox_deferred ON outbox (channel, due_at) WHERE state = 'deferred';
CREATE INDEX outbox_holding_back ON outbox (question_id, channel) WHERE state = 'deferred';
CREATE INDEX outbox_parked ON outbox (channel, id) WHERE state = 'parked';
CREATE INDEX outbox_done ON outbox (last_attempt_at) WHERE state IN ('delivered', 'withheld', 'discarded');
CREATE INDEX outbox_by_question ON outbox (question_id);
CREATE INDEX outbox_by_recipient ON outbox (recipient) WHERE recipient IS NOT NULL;

-- Changes on which a rule threw, kept whole so that the rule can be run again.
CREATE TABLE parked_change (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  rule        text NOT NULL,
  question_id bigint NOT NULL,
  change      json NOT NULL,
  error       text NOT NULL,
  parked_at   timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX parked_change_by_question ON parked_change (question_id);
