-- A dump keeps this number and a restore gives the table another, which is how a restore is noticed.
ALTER TABLE checkpoint ADD home oid NOT NULL DEFAULT 'checkpoint'::regclass::oid;

-- The server's timeline at the last takeover. It changes with a failover.
ALTER TABLE checkpoint ADD timeline text;

-- The answers as the rules last saw them. Only a resync reads this, to tell what was missed.
CREATE TABLE answer (
  id          bigint PRIMARY KEY,
  question_id bigint NOT NULL,
  email       text NOT NULL,
  text        text NOT NULL,
  accepted    boolean NOT NULL,
  imported    boolean NOT NULL
);

-- Changes if a table leaves the publication, even if it is put back: its rows in between are not in the log.
CREATE FUNCTION fingerprint(publication_name text) RETURNS text LANGUAGE sql STABLE
RETURN (
  SELECT concat_ws(' ', p.oid, pubinsert, pubupdate, pubdelete, pubtruncate, ARRAY(
    SELECT oid FROM pg_publication_rel
    WHERE prpubid = p.oid AND prrelid IN (to_regclass('public.question'), to_regclass('public.answer')) ORDER BY 1))
  FROM pg_publication p WHERE pubname = publication_name);

-- The publication as of the first load or the last resync.
CREATE TABLE publication (
  name        text PRIMARY KEY,
  fingerprint text NOT NULL
);

INSERT INTO publication SELECT pubname, fingerprint(pubname) FROM pg_publication_tables
WHERE schemaname = 'router' AND tablename = 'heartbeat';

-- Each `askwire resync`, and what became of it.
CREATE TABLE resync (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  requested_at timestamptz NOT NULL DEFAULT now(),
  finished_at  timestamptz,
  changes      bigint NOT NULL DEFAULT 0,
  error        text
);

-- With a whole slot, the log still brings the answers that are copied here ahead of it. Without one,
-- as many of a question's first answers are taken as seen as its aggregate has counted.
DO $$ BEGIN
  IF EXISTS (SELECT FROM checkpoint WHERE commit_lsn IS NOT NULL) THEN
    INSERT INTO answer
    SELECT source.id, question_id, source.email, source.text, accepted, source.imported
    FROM (SELECT *, row_number() OVER (PARTITION BY question_id ORDER BY id) AS place FROM public.answer) source
      LEFT JOIN question ON question.id = question_id
    WHERE place <= answer_count OR EXISTS (
      SELECT FROM pg_replication_slots, checkpoint
      WHERE database = current_database() AND starts_with(slot_name, capture || '_') AND slot_name !~ '^askwire_relay_'
        AND wal_status <> 'lost' AND confirmed_flush_lsn - '0/0' <= commit_lsn);
  END IF;
END $$;
