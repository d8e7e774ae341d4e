package io.askwire.router.capture;

import io.askwire.router.support.Sql;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A capture's rows in its ledger: its checkpoint and its heartbeat. */
public record CheckpointTable(Handle session, String schema, String capture) {
  private static final String NEW_GENERATION = "left(gen_random_uuid()::text, 8)";
  private static final String MICROS_NOW = "extract(epoch FROM clock_timestamp()) * 1e6";
  private static final String TIMELINE = "left(pg_walfile_name(pg_current_wal_lsn()), 8)";

  /** True when this session is, or now becomes, the only one that captures. */
  public boolean tryToLead() {
    return Sql.holds(
        session, sql("pg_try_advisory_lock('$.checkpoint'::regclass::int, hashtext(?))"), capture);
  }

  public void delete() {
    session.execute(sql("DELETE FROM $.checkpoint WHERE capture = ?"), capture);
    session.execute(sql("DELETE FROM $.heartbeat WHERE capture = ?"), capture);
  }

  /** Fences whoever captures now, and sets the ids from here on apart from all earlier ones. */
  public void renewGeneration() {
    session.execute(
        sql("UPDATE $.checkpoint SET generation = " + NEW_GENERATION + " WHERE capture = ?"),
        capture);
  }

  /** True if the checkpoint came with a dump, and so says nothing about this server's log. */
  boolean isFromAnotherLog() {
    return session
        .select(
            sql(
                "SELECT home <> tableoid OR commit_lsn > pg_current_wal_lsn() - '0/0' FROM $.checkpoint WHERE capture = ?"),
            capture)
        .mapTo(boolean.class)
        .one();
  }

  /**
   * A failover may have taken the checkpoint back. A broker has then seen the next numbers of the
   * sequence, and would take new rows for repeats.
   */
  void followTimeline() {
    session.execute(
        sql(
            """
            UPDATE $.checkpoint SET timeline = present,
              sequence = CASE WHEN timeline IS NULL THEN sequence ELSE greatest(sequence, %s) END
            FROM %s present
            WHERE capture = ? AND timeline IS DISTINCT FROM present
            """
                .formatted(MICROS_NOW, TIMELINE)),
        capture);
  }

  /** From here on the checkpoint is a place in this server's log. */
  void adopt() {
    session.execute(sql("UPDATE $.checkpoint SET home = DEFAULT WHERE capture = ?"), capture);
  }

  /** The checkpoint to resume from. A load that was cut short leaves none. */
  Optional<Checkpoint> find() {
    return session
        .select(
            sql("SELECT * FROM $.checkpoint WHERE capture = ? AND commit_lsn IS NOT NULL"), capture)
        .map(
            (row, context) ->
                new Checkpoint(
                    row.getString("generation"),
                    new Position(row.getLong("commit_lsn"), row.getLong("rows_done")),
                    row.getLong("sequence")))
        .findOne();
  }

  /**
   * A load that starts again keeps its generation, so its rows keep their ids. Its sequence starts
   * at the time in microseconds, which is above any that an earlier load has used.
   */
  Checkpoint startLoad() {
    return session
        .select(
            sql(
                """
                INSERT INTO $.checkpoint (capture, generation, sequence, timeline)
                VALUES (?, %s, %s, %s)
                ON CONFLICT (capture) DO UPDATE SET sequence = excluded.sequence, home = DEFAULT
                RETURNING generation, sequence
                """
                    .formatted(NEW_GENERATION, MICROS_NOW, TIMELINE)),
            capture)
        .map((row, context) -> new Checkpoint(row.getString(1), null, row.getLong(2)))
        .one();
  }

  /** Moves the checkpoint only if it is still where this process left it. */
  Checkpoint advance(Checkpoint from, @Nullable Position to, long sequence) {
    Position was = from.position();
    int updated =
        session
            .createUpdate(
                sql(
                    """
                    UPDATE $.checkpoint SET commit_lsn = :lsn, rows_done = :rows, sequence = :sequence
                    WHERE capture = :capture AND generation = :generation
                      AND commit_lsn IS NOT DISTINCT FROM :oldLsn AND sequence = :oldSequence
                    """))
            .bind("capture", capture)
            .bind("generation", from.generation())
            .bindByType("lsn", to == null ? null : to.commitLsn(), Long.class)
            .bind("rows", to == null ? 0 : to.rows())
            .bind("sequence", sequence)
            .bindByType("oldLsn", was == null ? null : was.commitLsn(), Long.class)
            .bind("oldSequence", from.sequence())
            .execute();
    if (updated != 1) {
      throw new IllegalStateException("the checkpoint was moved by someone else");
    }
    return new Checkpoint(from.generation(), to, sequence);
  }

  /** Commits a change that the slot sees, and returns a position in the log before that commit. */
  long beat() {
    return session
        .select(
            sql(
                """
                INSERT INTO $.heartbeat VALUES (?, now())
                ON CONFLICT (capture) DO UPDATE SET beat_at = excluded.beat_at
                RETURNING (pg_current_wal_insert_lsn() - '0/0')::bigint
                """),
            capture)
        .mapTo(long.class)
        .one();
  }

  private String sql(String withDollarForSchema) {
    return withDollarForSchema.replace("$", schema);
  }
}
