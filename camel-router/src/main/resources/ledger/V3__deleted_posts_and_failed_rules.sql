-- The answer that a message tells of, so that it is withheld if that answer is deleted.
ALTER TABLE outbox ADD answer_id bigint;

-- Those who would have heard from the rule, as far as it had come to name them.
ALTER TABLE parked_change ADD missed text[] NOT NULL DEFAULT '{}';
-- For how many of its audience a rule with forEach did run. Null for any other rule.
ALTER TABLE parked_change ADD served integer;
-- A discarded change loses its texts, and stays on record until the purge.
ALTER TABLE parked_change ADD discarded_at timestamptz;

-- What is wrong with the row at which capture has stopped. A resync clears it.
ALTER TABLE publication ADD unreadable_row text;
