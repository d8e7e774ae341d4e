-- A dump keeps this number and a restore gives the table another, which is how a restore is noticed.
ALTER TABLE checkpoint ADD home oid NOT NULL DEFAULT 'checkpoint'::regclass::oid;

-- The server's timeline at the last takeover. It changes with a failover.
ALTER TABLE checkpoint ADD timeline text;
