-- Written by Askwire 0.1.0-resync through WriteRelease. Never edit it.
-- token: askwire_uiBhloyqBLPGZ9MK91Urie1YR9ucU9DC1QTxw69zrHw
-- unsubscribe: /unsubscribe/MjpjeUBleGFtcGxlLmNvbQ.-SC9AxRVuTl29oaoTuP80Q

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA askwire_app;

CREATE SCHEMA askwire_relay;

CREATE SCHEMA router;

CREATE FUNCTION askwire_app.count_tags() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
  if tg_op = 'TRUNCATE' then
    truncate askwire_app.tag_use;
  else
    insert into askwire_app.tag_use
    select tag, 1 from unnest(new.tags) tag where tag is not null
    union all
    select tag, -1 from unnest(old.tags) tag where tag is not null;
  end if;
  return null;
end $$;

CREATE FUNCTION askwire_app.words_of(content text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE
    RETURN to_tsvector('english'::regconfig, replace(replace(replace(replace(replace(replace(lower("left"(content, 100000)), '.'::text, ' '::text), '/'::text, ' '::text), '-'::text, ' '::text), '<'::text, ' '::text), '&'::text, ' '::text), '@'::text, ' '::text));

CREATE FUNCTION askwire_app.heading_of(title text, body text, tags text[]) RETURNS tsvector
    LANGUAGE sql STABLE
    RETURN (setweight(askwire_app.words_of(CASE WHEN (title ~ '\S'::text) THEN "left"(title, 1000) ELSE COALESCE("left"("substring"("left"(body, 1000), '\S[^\n]*'::text), 200), ''::text) END), 'A'::"char") || setweight(askwire_app.words_of("left"(array_to_string(tags, ' '::text), 1000)), 'B'::"char"));

CREATE FUNCTION askwire_app.index_answers() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET client_min_messages TO 'warning'
    AS $$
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

CREATE FUNCTION askwire_app.index_questions() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET client_min_messages TO 'warning'
    AS $$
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

CREATE FUNCTION askwire_app.keep_answer_ties() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION askwire_app.keep_question_ties() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION askwire_app.pseudonym(email text, key text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ('Member '::text || "left"(encode(sha256(convert_to((key || lower(email)), 'UTF8'::name)), 'hex'::text), 6));

CREATE FUNCTION askwire_app.require_post() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION askwire_app.track_unanswered() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION askwire_relay.after_ddl() RETURNS event_trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog'
    AS $$
DECLARE
  relay_name text;
BEGIN
  -- Applications make temporary tables all day long.
  IF (SELECT bool_and(schema_name IS NOT DISTINCT FROM 'pg_temp') FROM pg_event_trigger_ddl_commands()) THEN
    RETURN;
  END IF;
  FOR relay_name IN SELECT name FROM askwire_relay.relay LOOP
    BEGIN
      PERFORM askwire_relay.reconcile(relay_name, true);
    EXCEPTION WHEN OTHERS THEN
      RAISE WARNING 'the Askwire relay % could not follow this change: %', relay_name, SQLERRM;
    END;
  END LOOP;
END
$$;

CREATE FUNCTION askwire_relay.reconcile(relay_name text, adding boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog'
    AS $$
DECLARE
  publication pg_publication;
  found_table regclass;
  has_rows boolean;
BEGIN
  SELECT p.* INTO publication FROM pg_publication p JOIN askwire_relay.relay r ON r.publication = pubname
  WHERE r.name = relay_name;
  IF NOT FOUND THEN
    RETURN;
  END IF;
  FOR found_table IN
    SELECT prrelid::regclass FROM pg_publication_rel
    WHERE prpubid = publication.oid AND prrelid <> 'askwire_relay.heartbeat'::regclass
    EXCEPT SELECT relation FROM askwire_relay.wanted(relay_name) WHERE obstacle IS NULL
  LOOP
    EXECUTE format('ALTER PUBLICATION %I DROP TABLE ONLY %s', publication.pubname, found_table);
  END LOOP;
  FOR found_table IN
    SELECT relation FROM askwire_relay.wanted(relay_name) WHERE adding AND obstacle IS NULL AND NOT published
  LOOP
    EXECUTE format('ALTER PUBLICATION %I ADD TABLE ONLY %s', publication.pubname, found_table);
    EXECUTE format('SELECT EXISTS (SELECT FROM ONLY %s)', found_table) INTO has_rows;
    INSERT INTO askwire_relay.joined_late SELECT relay_name, found_table WHERE has_rows
    ON CONFLICT (relay, relation) DO UPDATE SET joined_at = now();
  END LOOP;
END
$$;

CREATE FUNCTION askwire_relay.wanted(relay_name text) RETURNS TABLE(relation regclass, name text, obstacle text, published boolean)
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog'
    AS $_$
  SELECT c.oid::regclass, n.nspname || '.' || c.relname,
    CASE
      WHEN c.relpersistence = 'u' THEN 'it is unlogged'
      WHEN c.relreplident <> 'f' AND NOT EXISTS (
        SELECT FROM pg_index WHERE indrelid = c.oid AND indisvalid AND indimmediate
          AND (c.relreplident = 'd' AND indisprimary OR c.relreplident = 'i' AND indisreplident))
        THEN 'it has no key; give it a primary key or REPLICA IDENTITY FULL'
      WHEN NOT pg_has_role(c.relowner, 'USAGE') THEN 'the relay''s user does not own it'
    END,
    EXISTS (SELECT FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid
            WHERE pubname = r.publication AND prrelid = c.oid)
  FROM askwire_relay.relay r, pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE r.name = relay_name AND c.relkind = 'r' AND n.nspname !~ '^(pg_|information_schema$|askwire_relay$)'
    -- A partition is wanted with its parent.
    AND EXISTS (
      SELECT FROM (SELECT c.oid UNION SELECT relid FROM pg_partition_ancestors(c.oid)) kin
        JOIN pg_class k USING (oid) JOIN pg_namespace kn ON kn.oid = k.relnamespace
      WHERE kn.nspname || '.' || k.relname ~* r.named
        OR kn.nspname || '.' || k.relname ~* r.patterns AND kn.nspname <> 'askwire_app'
          AND NOT (kn.nspname = 'router' AND EXISTS (
            SELECT FROM pg_class WHERE relnamespace = kn.oid AND relname = 'parked_change')))
$_$;

CREATE FUNCTION router.fingerprint(publication_name text) RETURNS text
    LANGUAGE sql STABLE
    RETURN (SELECT concat_ws(' '::text, p.oid, p.pubinsert, p.pubupdate, p.pubdelete, p.pubtruncate, ARRAY(SELECT pg_publication_rel.oid FROM pg_publication_rel WHERE ((pg_publication_rel.prpubid = p.oid) AND (pg_publication_rel.prrelid = ANY (ARRAY[(to_regclass('public.question'::text))::oid, (to_regclass('public.answer'::text))::oid]))) ORDER BY pg_publication_rel.oid)) AS concat_ws FROM pg_publication p WHERE (p.pubname = fingerprint.publication_name));

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE UNLOGGED TABLE askwire_app.allowance (
    name text NOT NULL,
    full_at timestamp with time zone NOT NULL
);

CREATE TABLE askwire_app.answer_words (
    answer_id bigint NOT NULL,
    question_id bigint NOT NULL,
    words tsvector NOT NULL
);

CREATE TABLE askwire_app.credential (
    id bigint NOT NULL,
    hash bytea NOT NULL,
    kind text NOT NULL,
    mode text NOT NULL,
    email text NOT NULL,
    note text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT credential_kind_check CHECK ((kind = ANY (ARRAY['link'::text, 'session'::text, 'token'::text])))
);

ALTER TABLE askwire_app.credential ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME askwire_app.credential_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE askwire_app.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);

CREATE TABLE askwire_app.follow (
    email text NOT NULL,
    question_id bigint,
    tag text,
    since timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT follow_check CHECK ((num_nonnulls(question_id, tag) = 1))
);

CREATE TABLE askwire_app.idempotency_key (
    key text NOT NULL,
    fingerprint bytea NOT NULL,
    post_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE askwire_app.imported_post (
    dump_id bigint NOT NULL,
    site integer NOT NULL,
    fingerprint bigint NOT NULL,
    question_id bigint,
    accepted_id bigint
);

CREATE SEQUENCE askwire_app.imported_site
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE askwire_app.maybe_unanswered (
    question_id bigint NOT NULL
);

CREATE TABLE askwire_app.mute (
    email text NOT NULL,
    question_id bigint,
    tag text,
    CONSTRAINT mute_check CHECK ((num_nonnulls(question_id, tag) <= 1))
);

CREATE TABLE askwire_app.person (
    email text NOT NULL,
    name text
);

CREATE TABLE askwire_app.question_words (
    question_id bigint NOT NULL,
    heading tsvector NOT NULL,
    words tsvector NOT NULL
);

CREATE TABLE askwire_app.secret (
    name text NOT NULL,
    value text DEFAULT ((gen_random_uuid())::text || (gen_random_uuid())::text) NOT NULL
);

CREATE TABLE askwire_app.tag_use (
    tag text NOT NULL,
    questions bigint NOT NULL,
    summed boolean DEFAULT false NOT NULL
);

ALTER TABLE ONLY askwire_app.tag_use REPLICA IDENTITY FULL;

CREATE TABLE askwire_app.vote (
    email text NOT NULL,
    question_id bigint,
    answer_id bigint,
    value smallint NOT NULL,
    CONSTRAINT vote_check CHECK ((num_nonnulls(question_id, answer_id) = 1)),
    CONSTRAINT vote_value_check CHECK ((value = ANY (ARRAY['-1'::integer, 1])))
);

CREATE TABLE askwire_relay.checkpoint (
    capture text NOT NULL,
    generation text NOT NULL,
    commit_lsn bigint,
    rows_done bigint DEFAULT 0 NOT NULL,
    sequence bigint NOT NULL,
    home oid DEFAULT ('askwire_relay.checkpoint'::regclass)::oid NOT NULL,
    timeline text
);

CREATE TABLE askwire_relay.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);

CREATE TABLE askwire_relay.heartbeat (
    capture text NOT NULL,
    beat_at timestamp with time zone NOT NULL
);

CREATE TABLE askwire_relay.joined_late (
    relay text NOT NULL,
    relation oid NOT NULL,
    joined_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE askwire_relay.parked (
    id bigint NOT NULL,
    relay text NOT NULL,
    event_id text NOT NULL,
    destination text NOT NULL,
    committed_at timestamp with time zone NOT NULL,
    headers text NOT NULL,
    key bytea,
    body bytea,
    reason text NOT NULL,
    attempts integer DEFAULT 1 NOT NULL,
    parked_at timestamp with time zone DEFAULT now() NOT NULL,
    retry boolean DEFAULT false NOT NULL
);

ALTER TABLE askwire_relay.parked ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME askwire_relay.parked_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE askwire_relay.relay (
    name text NOT NULL,
    job text NOT NULL,
    publication text NOT NULL,
    named text NOT NULL,
    patterns text NOT NULL,
    paused boolean DEFAULT false NOT NULL
);

CREATE TABLE public.answer (
    id bigint NOT NULL,
    question_id bigint NOT NULL,
    email text NOT NULL,
    text text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    accepted boolean DEFAULT false NOT NULL,
    imported boolean DEFAULT false NOT NULL,
    imported_score integer DEFAULT 0 NOT NULL
);

ALTER TABLE ONLY public.answer REPLICA IDENTITY FULL;

ALTER TABLE public.answer ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.answer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.question (
    id bigint NOT NULL,
    email text NOT NULL,
    title text,
    text text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    tags text[] DEFAULT '{}'::text[] NOT NULL,
    imported boolean DEFAULT false NOT NULL,
    imported_score integer DEFAULT 0 NOT NULL
);

ALTER TABLE ONLY public.question REPLICA IDENTITY FULL;

ALTER TABLE public.question ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.question_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE router.answer (
    id bigint NOT NULL,
    question_id bigint NOT NULL,
    email text NOT NULL,
    text text NOT NULL,
    accepted boolean NOT NULL,
    imported boolean NOT NULL
);

CREATE TABLE router.channel (
    name text NOT NULL,
    paused boolean DEFAULT false NOT NULL
);

CREATE TABLE router.checkpoint (
    capture text NOT NULL,
    generation text NOT NULL,
    commit_lsn bigint,
    rows_done bigint DEFAULT 0 NOT NULL,
    sequence bigint NOT NULL,
    home oid DEFAULT ('router.checkpoint'::regclass)::oid NOT NULL,
    timeline text
);

CREATE TABLE router.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);

CREATE TABLE router.heartbeat (
    capture text NOT NULL,
    beat_at timestamp with time zone NOT NULL
);

CREATE TABLE router.outbox (
    id bigint NOT NULL,
    channel text NOT NULL,
    message_id text NOT NULL,
    rule text NOT NULL,
    change_type text NOT NULL,
    question_id bigint NOT NULL,
    tags text NOT NULL,
    recipient text,
    summary text NOT NULL,
    committed_at timestamp with time zone NOT NULL,
    headers text,
    body text,
    state text DEFAULT 'waiting'::text NOT NULL,
    due_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    failing_since timestamp with time zone,
    last_attempt_at timestamp with time zone,
    last_reply text,
    failures jsonb
)
WITH (toast_tuple_target='8160');

ALTER TABLE router.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME router.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE router.parked_change (
    id bigint NOT NULL,
    rule text NOT NULL,
    question_id bigint NOT NULL,
    change json NOT NULL,
    error text NOT NULL,
    parked_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE router.parked_change ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME router.parked_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE router.publication (
    name text NOT NULL,
    fingerprint text NOT NULL
);

CREATE TABLE router.question (
    id bigint NOT NULL,
    email text,
    title text,
    text text,
    tags text,
    imported boolean,
    live boolean NOT NULL,
    answer_count integer NOT NULL,
    peak_answer_count integer NOT NULL
);

CREATE TABLE router.resync (
    id bigint NOT NULL,
    requested_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    changes bigint DEFAULT 0 NOT NULL,
    error text
);

ALTER TABLE router.resync ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME router.resync_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

INSERT INTO askwire_app.allowance VALUES ('links for 127.0.0.1', '2027-01-02 15:41:15.721416+00');
INSERT INTO askwire_app.allowance VALUES ('links to ann@example.com', '2027-01-02 15:44:11.222939+00');
INSERT INTO askwire_app.allowance VALUES ('writes by ann@example.com', '2027-01-02 15:41:18.555379+00');

INSERT INTO askwire_app.answer_words VALUES (2, 1, '''archiv'':4 ''refus'':1');
INSERT INTO askwire_app.answer_words VALUES (4, 2, '''auditor'':2');
INSERT INTO askwire_app.answer_words VALUES (1, 1, '''rayleigh'':1 ''scatter'':2');

INSERT INTO askwire_app.credential OVERRIDING SYSTEM VALUE VALUES (2, '\x2dd3e2afeb8b556d51e2bd723f027db45f08c6296b0af22be574ae26216edcac', 'session', 'mail', 'ann@example.com', '', '2027-01-02 15:41:11.45391+00', '2027-01-16 15:41:11.45391+00');
INSERT INTO askwire_app.credential OVERRIDING SYSTEM VALUE VALUES (3, '\x2e2ba887fa70aa0a3bb92b09b7c6adc909c0a0a0cb2f15c0e3b179055766f09f', 'token', 'mail', 'ann@example.com', 'A script', '2027-01-02 15:41:12.576045+00', '2028-01-02 15:41:12.576045+00');

INSERT INTO askwire_app.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"askwire_app"', NULL, 'postgres', '2027-01-02 15:41:04.759024', 0, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (1, '1', 'questions and answers', 'SQL', 'db/migration/V1__questions_and_answers.sql', 1210119999, 'postgres', '2027-01-02 15:41:04.795242', 10, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (2, '2', 'idempotency keys', 'SQL', 'db/migration/V2__idempotency_keys.sql', 1147402939, 'postgres', '2027-01-02 15:41:04.830618', 7, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (3, '3', 'community', 'SQL', 'db/migration/V3__community.sql', -1181451275, 'postgres', '2027-01-02 15:41:04.849347', 9, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (4, '4', 'people', 'SQL', 'db/migration/V4__people.sql', 93422618, 'postgres', '2027-01-02 15:41:04.869182', 7, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (5, '5', 'votes and lists', 'SQL', 'db/migration/V5__votes_and_lists.sql', -1720911492, 'postgres', '2027-01-02 15:41:04.884297', 12, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (6, '6', 'search and import', 'SQL', 'db/migration/V6__search_and_import.sql', -1287971846, 'postgres', '2027-01-02 15:41:04.908249', 10, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (7, '7', 'ties to posts', 'SQL', 'db/migration/V7__ties_to_posts.sql', -1210755821, 'postgres', '2027-01-02 15:41:04.931076', 9, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (8, '8', 'oidc secret', 'SQL', 'db/migration/V8__oidc_secret.sql', -452186185, 'postgres', '2027-01-02 15:41:04.947897', 1, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (9, '9', 'tag counts', 'SQL', 'db/migration/V9__tag_counts.sql', -809745819, 'postgres', '2027-01-02 15:41:04.951907', 3, true);
INSERT INTO askwire_app.flyway_schema_history VALUES (10, '10', 'faster headings', 'SQL', 'db/migration/V10__faster_headings.sql', -1035935686, 'postgres', '2027-01-02 15:41:04.959299', 1, true);

INSERT INTO askwire_app.follow VALUES ('ann@example.com', 2, NULL, '2027-01-02 15:41:12.276255+00');

INSERT INTO askwire_app.idempotency_key VALUES ('ErcIwua88OhSXQCpRehvQ5hw2LkDrqTRt8Vl49KxqSg', '\x1be403b82ea43c125139af07c0d4663fffd96293f8a850d14902e380cdc6f8d3', 1, '2027-01-02 15:41:11.611775+00');

INSERT INTO askwire_app.maybe_unanswered VALUES (1);
INSERT INTO askwire_app.maybe_unanswered VALUES (3);
INSERT INTO askwire_app.maybe_unanswered VALUES (4);
INSERT INTO askwire_app.maybe_unanswered VALUES (5);

INSERT INTO askwire_app.mute VALUES ('ann@example.com', NULL, 'noise');

INSERT INTO askwire_app.person VALUES ('ann@example.com', 'Ann Lee');

INSERT INTO askwire_app.question_words VALUES (1, '''blue'':4A ''sky'':5B ''空'':3A', '''blue'':4A,9C ''sky'':5B ''空'':3A,8C');
INSERT INTO askwire_app.question_words VALUES (2, '''audit'':1A', '''audit'':1A ''read'':3C');
INSERT INTO askwire_app.question_words VALUES (3, '''park'':1A', '''bodi'':3C ''park'':1A');
INSERT INTO askwire_app.question_words VALUES (4, '''defer'':1A', '''bodi'':3C ''defer'':1A');
INSERT INTO askwire_app.question_words VALUES (5, '''wait'':1A', '''bodi'':4C ''store'':3C ''wait'':1A');

INSERT INTO askwire_app.secret VALUES ('unsubscribe', 'f5308c00-a39d-4a74-b951-a1d18c830245249a490c-c7e5-466c-9935-ab8a815023e0');
INSERT INTO askwire_app.secret VALUES ('pseudonym', '3d7ee4e4-62b2-4dab-a0ca-82fcdbb6ae3d5008dc1d-eb21-4891-b893-cb60ff67f7a2');
INSERT INTO askwire_app.secret VALUES ('oidc', '40e27b91-b603-4a93-8d12-4d6883dbf41a4a20b39f-fbaf-4f51-9de8-b79007ea1398');

INSERT INTO askwire_app.tag_use VALUES ('sky', 1, false);

INSERT INTO askwire_app.vote VALUES ('ann@example.com', 2, NULL, 1);

INSERT INTO askwire_relay.checkpoint VALUES ('askwire_relay_archive', '7316d137', 27318088, 0, 1798904470551264, 16688, '00000001');

INSERT INTO askwire_relay.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"askwire_relay"', NULL, 'postgres', '2027-01-02 15:41:09.978895', 0, true);
INSERT INTO askwire_relay.flyway_schema_history VALUES (1, '1', 'relay', 'SQL', 'V1__relay.sql', -360280631, 'postgres', '2027-01-02 15:41:10.011719', 15, true);
INSERT INTO askwire_relay.flyway_schema_history VALUES (2, '2', 'notice a restore', 'SQL', 'V2__notice_a_restore.sql', -387909352, 'postgres', '2027-01-02 15:41:10.062753', 2, true);

INSERT INTO askwire_relay.heartbeat VALUES ('askwire_relay_archive', '2027-01-02 15:41:10.74679+00');

INSERT INTO askwire_relay.parked OVERRIDING SYSTEM VALUE VALUES (1, 'archive', '7316d137-1a07ec8-hpnpb08mot-1', 'qa.public.answer', '2027-01-02 15:41:11.912669+00', '{}', '\x7b226964223a327d', '\x7b226265666f7265223a6e756c6c2c226166746572223a7b226964223a322c227175657374696f6e5f6964223a312c22656d61696c223a226379406578616d706c652e636f6d222c2274657874223a22526566757365642062792074686520617263686976652e222c22637265617465645f6174223a22323032372d30312d30325431353a34313a31312e3930353332305a222c22757064617465645f6174223a22323032372d30312d30325431353a34313a31312e3930353332305a222c226163636570746564223a66616c73652c22696d706f72746564223a66616c73652c22696d706f727465645f73636f7265223a307d2c22736f75726365223a7b2276657273696f6e223a22332e372e312e46696e616c222c22636f6e6e6563746f72223a22706f737467726573716c222c226e616d65223a227161222c2274735f6d73223a313739383930343437313931322c22736e617073686f74223a2266616c7365222c226462223a227363656e6172696f5f31222c2273657175656e6365223a225b5c2232373239353433325c222c5c2232373239363134345c225d222c2274735f7573223a313739383930343437313931323636392c2274735f6e73223a313739383930343437313931323636393030302c22736368656d61223a227075626c6963222c227461626c65223a22616e73776572222c2274784964223a3739322c226c736e223a32373239363134342c22786d696e223a6e756c6c2c226f726967696e223a6e756c6c2c226f726967696e5f6c736e223a6e756c6c7d2c227472616e73616374696f6e223a6e756c6c2c226f70223a2263222c2274735f6d73223a313739383930343437313932352c2274735f7573223a313739383930343437313932353132392c2274735f6e73223a313739383930343437313932353132393434307d', 'HTTP 422', 1, '2027-01-02 15:41:11.977239+00', false);

INSERT INTO askwire_relay.relay VALUES ('archive', '11f2bd5115a37256b312b4af763e4685915457504f8d472003e5b71b90249d32', 'askwire_relay_archive_DATABASE_NAME', '^(public\.answer)$', '^()$', false);

INSERT INTO public.answer VALUES (2, 1, 'cy@example.com', 'Refused by the archive.', '2027-01-02 15:41:11.90532+00', '2027-01-02 15:41:11.90532+00', false, false, 0);
INSERT INTO public.answer VALUES (4, 2, 'cy@example.com', 'An auditor.', '2027-01-02 15:41:11.969404+00', '2027-01-02 15:41:11.969404+00', false, false, 0);
INSERT INTO public.answer VALUES (1, 1, 'bob@example.com', 'Rayleigh scattering.', '2027-01-02 15:41:11.878509+00', '2027-01-02 15:41:11.878509+00', true, false, 0);

INSERT INTO public.question VALUES (1, 'ann@example.com', NULL, 'Why is 空 blue?', '2027-01-02 15:41:11.611775+00', '2027-01-02 15:41:11.611775+00', '{sky}', false, 0);
INSERT INTO public.question VALUES (2, 'bob@example.com', 'Audited', 'Who reads this?', '2027-01-02 15:41:11.952286+00', '2027-01-02 15:41:11.952286+00', '{}', false, 0);
INSERT INTO public.question VALUES (3, 'parked@example.com', 'Parked', 'The body.', '2027-01-02 15:41:12.590765+00', '2027-01-02 15:41:12.590765+00', '{}', false, 0);
INSERT INTO public.question VALUES (4, 'deferred@example.com', 'Deferred', 'The body.', '2027-01-02 15:41:12.605537+00', '2027-01-02 15:41:12.605537+00', '{}', false, 0);
INSERT INTO public.question VALUES (5, 'waiting@example.com', 'Waiting', 'The stored body.', '2027-01-02 15:41:12.720695+00', '2027-01-02 15:41:12.720695+00', '{}', false, 0);

INSERT INTO router.answer VALUES (2, 1, 'cy@example.com', 'Refused by the archive.', false, false);
INSERT INTO router.answer VALUES (4, 2, 'cy@example.com', 'An auditor.', false, false);
INSERT INTO router.answer VALUES (1, 1, 'bob@example.com', 'Rayleigh scattering.', true, false);

INSERT INTO router.channel VALUES ('x', false);
INSERT INTO router.channel VALUES ('mail', true);

INSERT INTO router.checkpoint VALUES ('askwire', '267a63d8', 27344496, 0, 1798904467561406, 16582, '00000001');

INSERT INTO router.flyway_schema_history VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"router"', NULL, 'postgres', '2027-01-02 15:41:07.200798', 0, true);
INSERT INTO router.flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', -1700607518, 'postgres', '2027-01-02 15:41:07.237027', 21, true);
INSERT INTO router.flyway_schema_history VALUES (2, '2', 'resync', 'SQL', 'V2__resync.sql', -1306037867, 'postgres', '2027-01-02 15:41:07.291183', 14, true);

INSERT INTO router.heartbeat VALUES ('askwire', '2027-01-02 15:41:12.852982+00');

INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (1, 'mail', '267a63d8-19d8ae8-hpnpb02dt3-1-1.71d4f55f72fa128d', 'mail-question', 'question.created', 1, '["sky"]', 'ann@example.com', '[Askwire] Why is 空 blue?', '2027-01-02 15:41:11.621223+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:11.884546+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (2, 'mail', '267a63d8-1a06f58-hpnpb0801x-1-1.5ff860bf1190596c', 'mail-answer-author', 'answer.created', 1, '["sky"]', 'bob@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.883333+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.196931+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (3, 'mail', '267a63d8-1a06f58-hpnpb0801x-1-1.71d4f55f72fa128d', 'mail-answer-to-asker', 'answer.created', 1, '["sky"]', 'ann@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.883333+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (5, 'mail', '267a63d8-1a07ec8-hpnpb08mot-1-1.71d4f55f72fa128d', 'mail-answer-to-asker', 'answer.created', 1, '["sky"]', 'ann@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.912669+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (4, 'mail', '267a63d8-1a07ec8-hpnpb08mot-1-1.c42f5d0033a838d1', 'mail-answer-author', 'answer.created', 1, '["sky"]', 'cy@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.912669+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (10, 'mail', '267a63d8-1a08ca8-hpnpb09xh1-1-1.c42f5d0033a838d1', 'mail-answer-author', 'answer.created', 2, '[]', 'cy@example.com', 'Re: [Askwire] Audited', '2027-01-02 15:41:11.973301+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (7, 'mail', '267a63d8-1a08460-hpnpb08y3f-1-1.71d4f55f72fa128d', 'mail-answer-to-asker', 'answer.created', 1, '["sky"]', 'ann@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.927451+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (9, 'mail', '267a63d8-1a08878-hpnpb09nt4-1-1.5ff860bf1190596c', 'mail-question', 'question.created', 2, '[]', 'bob@example.com', '[Askwire] Audited', '2027-01-02 15:41:11.960776+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (11, 'mail', '267a63d8-1a08ca8-hpnpb09xh1-1-1.5ff860bf1190596c', 'mail-answer-to-asker', 'answer.created', 2, '[]', 'bob@example.com', 'Re: [Askwire] Audited', '2027-01-02 15:41:11.973301+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.224889+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (6, 'mail', '267a63d8-1a08460-hpnpb08y3f-1-1.284db338c68920ad', 'mail-answer-author', 'answer.created', 1, '["sky"]', 'di@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:11.927451+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.229201+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (12, 'mail', '267a63d8-1a08fc8-hpnpb0daor-1-1.5ff860bf1190596c', 'mail-accepted', 'answer.accepted', 1, '["sky"]', 'bob@example.com', 'Re: [Askwire] Why is 空 blue?', '2027-01-02 15:41:12.130395+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.229201+00', '250 Queued', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (8, 'x', '267a63d8-1a08460-hpnpb08y3f-1-2.451427c1131cc030', 'popular-question', 'question.peaked', 1, '["sky"]', NULL, 'Question 1 has 3 answers: Why is 空 blue?', '2027-01-02 15:41:11.927451+00', NULL, NULL, 'delivered', NULL, 1, NULL, '2027-01-02 15:41:12.550354+00', 'HTTP 201 {"data": {"id": "1"}}', NULL);
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (13, 'mail', '267a63d8-1a0d748-hpnpb0n97r-1-1.72e5f4ec2aa396a6', 'mail-question', 'question.created', 3, '[]', 'parked@example.com', '[Askwire] Parked', '2027-01-02 15:41:12.595047+00', '{"AskwireHtml":"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<body style=\"max-width:40em;margin:auto;padding:16px;font:16px/1.5 system-ui,sans-serif\">\n<p>Your question was posted.</p>\n<h1 style=\"font-size:20px\"><a href=\"https://qa.example.com/question/3\">Parked</a></h1>\n<div style=\"white-space:pre-wrap;border-left:4px solid #bbb;padding-left:12px\">The body.</div>\n<p style=\"font-size:13px\"><a href=\"https://qa.example.com/unsubscribe/MzpwYXJrZWRAZXhhbXBsZS5jb20.QQ1obO9OVHFIc_Vz9oCiTA\">Stop these mails</a></p>\n</body>\n</html>\n\n","Subject":"[Askwire] Parked","To":"parked@example.com"}', 'Your question was posted.

Parked
https://qa.example.com/question/3

The body.

Stop these mails: https://qa.example.com/unsubscribe/MzpwYXJrZWRAZXhhbXBsZS5jb20.QQ1obO9OVHFIc_Vz9oCiTA

', 'parked', NULL, 1, NULL, '2027-01-02 15:41:12.629426+00', '550 No such user', '[{"at": "2027-01-02T15:41:12.629426+00:00", "reply": "550 No such user"}]');
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (14, 'mail', '267a63d8-1a11100-hpnpb0nke3-1-1.65b6646e693b41e3', 'mail-question', 'question.created', 4, '[]', 'deferred@example.com', '[Askwire] Deferred', '2027-01-02 15:41:12.609531+00', '{"AskwireHtml":"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<body style=\"max-width:40em;margin:auto;padding:16px;font:16px/1.5 system-ui,sans-serif\">\n<p>Your question was posted.</p>\n<h1 style=\"font-size:20px\"><a href=\"https://qa.example.com/question/4\">Deferred</a></h1>\n<div style=\"white-space:pre-wrap;border-left:4px solid #bbb;padding-left:12px\">The body.</div>\n<p style=\"font-size:13px\"><a href=\"https://qa.example.com/unsubscribe/NDpkZWZlcnJlZEBleGFtcGxlLmNvbQ.d0SOjN_kirhwdj9v1meEZQ\">Stop these mails</a></p>\n</body>\n</html>\n\n","Subject":"[Askwire] Deferred","To":"deferred@example.com"}', 'Your question was posted.

Deferred
https://qa.example.com/question/4

The body.

Stop these mails: https://qa.example.com/unsubscribe/NDpkZWZlcnJlZEBleGFtcGxlLmNvbQ.d0SOjN_kirhwdj9v1meEZQ

', 'deferred', '2027-01-02 15:41:13.582079+00', 1, '2027-01-02 15:41:12.641079+00', '2027-01-02 15:41:12.641079+00', '451 Try later', '[{"at": "2027-01-02T15:41:12.641079+00:00", "reply": "451 Try later"}]');
INSERT INTO router.outbox OVERRIDING SYSTEM VALUE VALUES (15, 'mail', '267a63d8-1a11b50-hpnpb0q1o2-1-1.99658a8b160eb632', 'mail-question', 'question.created', 5, '[]', 'waiting@example.com', '[Askwire] Waiting', '2027-01-02 15:41:12.725234+00', '{"AskwireHtml":"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<body style=\"max-width:40em;margin:auto;padding:16px;font:16px/1.5 system-ui,sans-serif\">\n<p>Your question was posted.</p>\n<h1 style=\"font-size:20px\"><a href=\"https://qa.example.com/question/5\">Waiting</a></h1>\n<div style=\"white-space:pre-wrap;border-left:4px solid #bbb;padding-left:12px\">The stored body.</div>\n<p style=\"font-size:13px\"><a href=\"https://qa.example.com/unsubscribe/NTp3YWl0aW5nQGV4YW1wbGUuY29t.y0neKrZLAEKetB_aYLDdyw\">Stop these mails</a></p>\n</body>\n</html>\n\n","Subject":"[Askwire] Waiting","To":"waiting@example.com"}', 'Your question was posted.

Waiting
https://qa.example.com/question/5

The stored body.

Stop these mails: https://qa.example.com/unsubscribe/NTp3YWl0aW5nQGV4YW1wbGUuY29t.y0neKrZLAEKetB_aYLDdyw

', 'waiting', NULL, 0, NULL, NULL, NULL, NULL);

INSERT INTO router.parked_change OVERRIDING SYSTEM VALUE VALUES (1, 'audit', 2, '{"id":"267a63d8-1a08878-hpnpb09nt4-1-1","type":"question.created","time":"2027-01-02T15:41:11.960776Z","question":{"id":2,"email":"bob@example.com","title":"Audited","text":"Who reads this?","tags":[],"imported":false},"answer":null,"answerCount":0,"link":"https://qa.example.com/question/2"}', 'No', '2027-01-02 15:41:11.960436+00');

INSERT INTO router.publication VALUES ('askwire_DATABASE_NAME', '16666 t t t t {16667,16669}');

INSERT INTO router.question VALUES (1, 'ann@example.com', 'Why is 空 blue?', 'Why is 空 blue?', '["sky"]', false, true, 2, 3);
INSERT INTO router.question VALUES (2, 'bob@example.com', 'Audited', 'Who reads this?', '[]', false, true, 1, 1);
INSERT INTO router.question VALUES (3, 'parked@example.com', 'Parked', 'The body.', '[]', false, true, 0, 0);
INSERT INTO router.question VALUES (4, 'deferred@example.com', 'Deferred', 'The body.', '[]', false, true, 0, 0);
INSERT INTO router.question VALUES (5, 'waiting@example.com', 'Waiting', 'The stored body.', '[]', false, true, 0, 0);

SELECT pg_catalog.setval('askwire_app.credential_id_seq', 3, true);

SELECT pg_catalog.setval('askwire_app.imported_site', 1, false);

SELECT pg_catalog.setval('askwire_relay.parked_id_seq', 1, true);

SELECT pg_catalog.setval('public.answer_id_seq', 4, true);

SELECT pg_catalog.setval('public.question_id_seq', 5, true);

SELECT pg_catalog.setval('router.outbox_id_seq', 15, true);

SELECT pg_catalog.setval('router.parked_change_id_seq', 1, true);

SELECT pg_catalog.setval('router.resync_id_seq', 1, false);

ALTER TABLE ONLY askwire_app.allowance
    ADD CONSTRAINT allowance_pkey PRIMARY KEY (name);

ALTER TABLE ONLY askwire_app.answer_words
    ADD CONSTRAINT answer_words_pkey PRIMARY KEY (answer_id);

ALTER TABLE ONLY askwire_app.credential
    ADD CONSTRAINT credential_hash_key UNIQUE (hash);

ALTER TABLE ONLY askwire_app.credential
    ADD CONSTRAINT credential_pkey PRIMARY KEY (id);

ALTER TABLE ONLY askwire_app.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);

ALTER TABLE ONLY askwire_app.follow
    ADD CONSTRAINT follow_question_id_email_key UNIQUE (question_id, email);

ALTER TABLE ONLY askwire_app.follow
    ADD CONSTRAINT follow_tag_email_key UNIQUE (tag, email);

ALTER TABLE ONLY askwire_app.idempotency_key
    ADD CONSTRAINT idempotency_key_pkey PRIMARY KEY (key);

ALTER TABLE ONLY askwire_app.imported_post
    ADD CONSTRAINT imported_post_pkey PRIMARY KEY (dump_id, site);

ALTER TABLE ONLY askwire_app.person
    ADD CONSTRAINT person_pkey PRIMARY KEY (email);

ALTER TABLE ONLY askwire_app.question_words
    ADD CONSTRAINT question_words_pkey PRIMARY KEY (question_id);

ALTER TABLE ONLY askwire_app.secret
    ADD CONSTRAINT secret_pkey PRIMARY KEY (name);

ALTER TABLE ONLY askwire_app.vote
    ADD CONSTRAINT vote_answer_id_email_value_key UNIQUE (answer_id, email) INCLUDE (value);

ALTER TABLE ONLY askwire_app.vote
    ADD CONSTRAINT vote_question_id_email_value_key UNIQUE (question_id, email) INCLUDE (value);

ALTER TABLE ONLY askwire_relay.checkpoint
    ADD CONSTRAINT checkpoint_pkey PRIMARY KEY (capture);

ALTER TABLE ONLY askwire_relay.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);

ALTER TABLE ONLY askwire_relay.heartbeat
    ADD CONSTRAINT heartbeat_pkey PRIMARY KEY (capture);

ALTER TABLE ONLY askwire_relay.joined_late
    ADD CONSTRAINT joined_late_pkey PRIMARY KEY (relay, relation);

ALTER TABLE ONLY askwire_relay.parked
    ADD CONSTRAINT parked_pkey PRIMARY KEY (id);

ALTER TABLE ONLY askwire_relay.parked
    ADD CONSTRAINT parked_relay_event_id_key UNIQUE (relay, event_id);

ALTER TABLE ONLY askwire_relay.relay
    ADD CONSTRAINT relay_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.answer
    ADD CONSTRAINT answer_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.question
    ADD CONSTRAINT question_pkey PRIMARY KEY (id);

ALTER TABLE ONLY router.answer
    ADD CONSTRAINT answer_pkey PRIMARY KEY (id);

ALTER TABLE ONLY router.channel
    ADD CONSTRAINT channel_pkey PRIMARY KEY (name);

ALTER TABLE ONLY router.checkpoint
    ADD CONSTRAINT checkpoint_pkey PRIMARY KEY (capture);

ALTER TABLE ONLY router.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);

ALTER TABLE ONLY router.heartbeat
    ADD CONSTRAINT heartbeat_pkey PRIMARY KEY (capture);

ALTER TABLE ONLY router.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY router.parked_change
    ADD CONSTRAINT parked_change_pkey PRIMARY KEY (id);

ALTER TABLE ONLY router.publication
    ADD CONSTRAINT publication_pkey PRIMARY KEY (name);

ALTER TABLE ONLY router.question
    ADD CONSTRAINT question_pkey PRIMARY KEY (id);

ALTER TABLE ONLY router.resync
    ADD CONSTRAINT resync_pkey PRIMARY KEY (id);

CREATE INDEX answer_by_words ON askwire_app.answer_words USING gin (words);

CREATE INDEX credential_by_expiry ON askwire_app.credential USING btree (expires_at);

CREATE INDEX credential_by_person ON askwire_app.credential USING btree (email, kind);

CREATE INDEX flyway_schema_history_s_idx ON askwire_app.flyway_schema_history USING btree (success);

CREATE INDEX follow_by_person ON askwire_app.follow USING btree (email);

CREATE INDEX idempotency_key_by_age ON askwire_app.idempotency_key USING btree (created_at);

CREATE INDEX imported_post_by_question ON askwire_app.imported_post USING btree (question_id) WHERE (question_id IS NOT NULL);

CREATE INDEX maybe_unanswered_by_question ON askwire_app.maybe_unanswered USING btree (question_id);

CREATE INDEX mute_by_question ON askwire_app.mute USING btree (question_id) WHERE (question_id IS NOT NULL);

CREATE UNIQUE INDEX one_mute ON askwire_app.mute USING btree (email, ((question_id IS NULL)), COALESCE(question_id, (0)::bigint), ((tag IS NULL)), COALESCE(tag, ''::text));

CREATE INDEX question_by_heading ON askwire_app.question_words USING gin (heading);

CREATE INDEX question_by_words ON askwire_app.question_words USING gin (words);

CREATE INDEX flyway_schema_history_s_idx ON askwire_relay.flyway_schema_history USING btree (success);

CREATE INDEX answer_by_question ON public.answer USING btree (question_id, id);

CREATE UNIQUE INDEX one_accepted_answer ON public.answer USING btree (question_id) WHERE accepted;

CREATE INDEX question_by_tag ON public.question USING gin (tags);

CREATE INDEX flyway_schema_history_s_idx ON router.flyway_schema_history USING btree (success);

CREATE INDEX outbox_by_question ON router.outbox USING btree (question_id);

CREATE INDEX outbox_by_recipient ON router.outbox USING btree (recipient) WHERE (recipient IS NOT NULL);

CREATE INDEX outbox_deferred ON router.outbox USING btree (channel, due_at) WHERE (state = 'deferred'::text);

CREATE INDEX outbox_done ON router.outbox USING btree (last_attempt_at) WHERE (state = ANY (ARRAY['delivered'::text, 'withheld'::text, 'discarded'::text]));

CREATE INDEX outbox_holding_back ON router.outbox USING btree (question_id, channel) WHERE (state = 'deferred'::text);

CREATE INDEX outbox_parked ON router.outbox USING btree (channel, id) WHERE (state = 'parked'::text);

CREATE INDEX outbox_waiting ON router.outbox USING btree (channel, id) WHERE (state = 'waiting'::text);

CREATE INDEX parked_change_by_question ON router.parked_change USING btree (question_id);

CREATE TRIGGER require_post BEFORE INSERT OR UPDATE OF question_id ON askwire_app.follow FOR EACH ROW WHEN ((new.question_id IS NOT NULL)) EXECUTE FUNCTION askwire_app.require_post();

CREATE TRIGGER require_post BEFORE INSERT OR UPDATE OF question_id, answer_id ON askwire_app.vote FOR EACH ROW EXECUTE FUNCTION askwire_app.require_post();

CREATE TRIGGER index_deletes AFTER DELETE ON public.answer REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_answers();

CREATE TRIGGER index_deletes AFTER DELETE ON public.question REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_questions();

CREATE TRIGGER index_inserts AFTER INSERT ON public.answer REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_answers();

CREATE TRIGGER index_inserts AFTER INSERT ON public.question REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_questions();

CREATE TRIGGER index_truncates AFTER TRUNCATE ON public.answer FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_answers();

CREATE TRIGGER index_truncates AFTER TRUNCATE ON public.question FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_questions();

CREATE TRIGGER index_updates AFTER UPDATE ON public.answer REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_answers();

CREATE TRIGGER index_updates AFTER UPDATE ON public.question REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.index_questions();

CREATE TRIGGER tags_on_delete AFTER DELETE ON public.question FOR EACH ROW WHEN ((old.tags <> '{}'::text[])) EXECUTE FUNCTION askwire_app.count_tags();

CREATE TRIGGER tags_on_insert AFTER INSERT ON public.question FOR EACH ROW WHEN ((new.tags <> '{}'::text[])) EXECUTE FUNCTION askwire_app.count_tags();

CREATE TRIGGER tags_on_truncate AFTER TRUNCATE ON public.question FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.count_tags();

CREATE TRIGGER tags_on_update AFTER UPDATE ON public.question FOR EACH ROW WHEN ((old.tags <> new.tags)) EXECUTE FUNCTION askwire_app.count_tags();

CREATE TRIGGER ties_on_delete AFTER DELETE ON public.answer FOR EACH ROW EXECUTE FUNCTION askwire_app.keep_answer_ties();

CREATE TRIGGER ties_on_delete AFTER DELETE ON public.question FOR EACH ROW EXECUTE FUNCTION askwire_app.keep_question_ties();

CREATE TRIGGER ties_on_insert AFTER INSERT ON public.question REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.keep_question_ties();

CREATE TRIGGER ties_on_new_id AFTER UPDATE OF id ON public.answer FOR EACH ROW WHEN ((old.id <> new.id)) EXECUTE FUNCTION askwire_app.keep_answer_ties();

CREATE TRIGGER ties_on_new_id AFTER UPDATE OF id ON public.question FOR EACH ROW WHEN ((old.id <> new.id)) EXECUTE FUNCTION askwire_app.keep_question_ties();

CREATE TRIGGER ties_on_truncate AFTER TRUNCATE ON public.answer FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.keep_answer_ties();

CREATE TRIGGER ties_on_truncate AFTER TRUNCATE ON public.question FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.keep_question_ties();

CREATE TRIGGER track_unanswered AFTER INSERT OR DELETE OR UPDATE OF question_id ON public.answer FOR EACH ROW EXECUTE FUNCTION askwire_app.track_unanswered();

CREATE TRIGGER track_unanswered AFTER INSERT OR DELETE OR UPDATE OF id ON public.question FOR EACH ROW EXECUTE FUNCTION askwire_app.track_unanswered();

CREATE TRIGGER track_unanswered_on_truncate AFTER TRUNCATE ON public.answer FOR EACH STATEMENT EXECUTE FUNCTION askwire_app.track_unanswered();

ALTER TABLE ONLY askwire_relay.joined_late
    ADD CONSTRAINT joined_late_relay_fkey FOREIGN KEY (relay) REFERENCES askwire_relay.relay(name) ON DELETE CASCADE;

ALTER TABLE ONLY askwire_relay.parked
    ADD CONSTRAINT parked_relay_fkey FOREIGN KEY (relay) REFERENCES askwire_relay.relay(name) ON DELETE CASCADE;

ALTER TABLE ONLY public.answer
    ADD CONSTRAINT answer_question_id_fkey FOREIGN KEY (question_id) REFERENCES public.question(id) ON DELETE CASCADE;

CREATE PUBLICATION askwire_relay_archive_DATABASE_NAME WITH (publish = 'insert, update, delete, truncate');

CREATE PUBLICATION askwire_DATABASE_NAME WITH (publish = 'insert, update, delete, truncate');

ALTER PUBLICATION askwire_relay_archive_DATABASE_NAME ADD TABLE ONLY askwire_relay.heartbeat;

ALTER PUBLICATION askwire_relay_archive_DATABASE_NAME ADD TABLE ONLY public.answer;

ALTER PUBLICATION askwire_DATABASE_NAME ADD TABLE ONLY public.answer;

ALTER PUBLICATION askwire_DATABASE_NAME ADD TABLE ONLY public.question;

ALTER PUBLICATION askwire_DATABASE_NAME ADD TABLE ONLY router.heartbeat;

CREATE EVENT TRIGGER askwire_relay ON ddl_command_end
         WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE', 'CREATE SCHEMA', 'ALTER SCHEMA', 'DROP INDEX', 'DROP TYPE', 'DROP DOMAIN', 'DROP COLLATION', 'DROP EXTENSION', 'DROP SCHEMA', 'DROP OWNED')
   EXECUTE FUNCTION askwire_relay.after_ddl();

ALTER EVENT TRIGGER askwire_relay ENABLE ALWAYS;

