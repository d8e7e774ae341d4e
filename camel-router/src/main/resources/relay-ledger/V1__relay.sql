-- The relays of this database. A table is wanted if its name matches `named`, or matches `patterns`
-- and is not one of Askwire's own.
CREATE TABLE relay (
  name        text PRIMARY KEY,
  job         text NOT NULL, -- a digest of --tables and --to
  publication text NOT NULL,
  named       text NOT NULL,
  patterns    text NOT NULL,
  paused      boolean NOT NULL DEFAULT false
);

-- As in the schema router, with a row for each relay.
CREATE TABLE checkpoint (
  capture    text PRIMARY KEY,
  generation text NOT NULL,
  commit_lsn bigint,
  rows_done  bigint NOT NULL DEFAULT 0,
  sequence   bigint NOT NULL
);

CREATE TABLE heartbeat (
  capture text PRIMARY KEY,
  beat_at timestamptz NOT NULL
);

-- Tables that already had rows when they joined a running relay.
CREATE TABLE joined_late (
  relay     text REFERENCES relay ON DELETE CASCADE,
  relation  oid,
  joined_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (relay, relation)
);

-- Messages that the sink will not take.
CREATE TABLE parked (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  relay        text NOT NULL REFERENCES relay ON DELETE CASCADE,
  event_id     text NOT NULL,
  destination  text NOT NULL,
  committed_at timestamptz NOT NULL,
  headers      text NOT NULL,
  key          bytea,
  body         bytea,
  reason       text NOT NULL,
  attempts     integer NOT NULL DEFAULT 1,
  parked_at    timestamptz NOT NULL DEFAULT now(),
  retry        boolean NOT NULL DEFAULT false,
  UNIQUE (relay, event_id)
);

-- The tables that a relay wants, and for each why it cannot be published, if so. Publishing a table
-- without a replica identity would make the application's own UPDATE and DELETE fail.
CREATE FUNCTION wanted(relay_name text)
RETURNS TABLE (relation regclass, name text, obstacle text, published boolean)
LANGUAGE sql STABLE SET search_path = pg_catalog AS $$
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
$$;

-- Takes out of the relay's publication what must not be in it, and, if adding, puts in what should be.
CREATE FUNCTION reconcile(relay_name text, adding boolean) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog AS $$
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

-- For an event trigger: it runs in the transaction that makes or alters a table, before its first row.
CREATE FUNCTION after_ddl() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog AS $$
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
