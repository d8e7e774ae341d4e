package io.askwire.router.capture;

import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A capture's rows in the ledger: its checkpoint and its heartbeat. */
record CheckpointTable(Handle session, String capture) {
  static final String HEARTBEAT_TABLE = "router.heartbeat";

  /** True when this session is, or now becomes, the only one that captures. */
  boolean tryToLead() {
    return session
        .select(
            "SELECT pg_try_advisory_lock('router.checkpoint'::regclass::int, hashtext(?))", capture)
        .mapTo(boolean.class)
        .one();
  }

  /** The checkpoint to resume from. A load that was cut short leaves none. */
  Optional<Checkpoint> find() {
    return session
        .select(
            "SELECT * FROM router.checkpoint WHERE capture = ? AND commit_lsn IS NOT NULL", capture)
        .map(
            (row, context) ->
                new Checkpoint(
                    row.getString("generation"),
                    new Position(row.getLong("commit_lsn"), row.getLong("rows_done"))))
        .findOne();
  }

  Checkpoint startGeneration() {
    String generation = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    session.execute("DELETE FROM router.checkpoint WHERE capture = ?", capture);
    session.execute(
        "INSERT INTO router.checkpoint (capture, generation) VALUES (?, ?)", capture, generation);
    return new Checkpoint(generation, null);
  }

  /** Moves the checkpoint only if it is still where this router left it. */
  Checkpoint advance(Checkpoint from, @Nullable Position to) {
    Position was = from.position();
    int updated =
        session
            .createUpdate(
                """
                UPDATE router.checkpoint SET commit_lsn = :lsn, rows_done = :rows
                WHERE capture = :capture AND generation = :generation
                  AND commit_lsn IS NOT DISTINCT FROM :oldLsn AND rows_done = :oldRows
                """)
            .bind("capture", capture)
            .bind("generation", from.generation())
            .bindByType("lsn", to == null ? null : to.commitLsn(), Long.class)
            .bind("rows", to == null ? 0 : to.rows())
            .bindByType("oldLsn", was == null ? null : was.commitLsn(), Long.class)
            .bind("oldRows", was == null ? 0 : was.rows())
            .execute();
    if (updated != 1) {
      throw new IllegalStateException("the checkpoint was moved by someone else");
    }
    return new Checkpoint(from.generation(), to);
  }

  /** Commits a change that the slot sees, and returns a position in the log before that commit. */
  long beat() {
    return session
        .select(
            """
            INSERT INTO router.heartbeat VALUES (?, now())
            ON CONFLICT (capture) DO UPDATE SET beat_at = excluded.beat_at
            RETURNING (pg_current_wal_insert_lsn() - '0/0')::bigint
            """,
            capture)
        .mapTo(long.class)
        .one();
  }
}
