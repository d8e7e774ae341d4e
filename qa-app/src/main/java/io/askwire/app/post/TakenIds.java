package io.askwire.app.post;

import io.askwire.app.database.Failure;
import io.askwire.app.database.Sql;
import java.sql.SQLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Moves a table's sequence past ids that plain SQL chose for itself, on behalf of one insert. */
final class TakenIds {
  /** Ids further ahead are left for later, so one row at the end of bigint cannot use it all up. */
  private static final long HORIZON = 1_000_000_000;

  /** How far a writer that is still at work has got cannot be seen, so each leap is longer. */
  private static final long[] LEAPS = {0, 1_000, 1_000_000, 10_000_000};

  /** The lock keeps a slower caller from setting the sequence back. */
  private static final String SKIP =
      """
      select pg_advisory_xact_lock('public.%1$s'::regclass::oid::bigint);
      select setval('public.%1$s_id_seq', target)
      from public.%1$s_id_seq, lateral (
        select greatest(max(id), last_value) + %2$s as target
        from public.%1$s where id < last_value + %3$s) ahead
      where target > last_value
      """;

  private final String table;
  private int collisions;

  TakenIds(String table) {
    this.table = table;
  }

  /** Returns whether the insert failed over its id, and so is worth repeating. */
  boolean skipIfCauseOf(PSQLException failed, Sql sql) throws SQLException {
    ServerErrorMessage error = failed.getServerErrorMessage();
    if (error == null) {
      return false;
    }
    String index = table + "_pkey";
    boolean committed = index.equals(error.getConstraint());
    boolean held =
        Failure.of(failed) == Failure.CONTENDED && String.valueOf(error.getWhere()).contains(index);
    if (!committed && !held) {
      return false;
    }
    long leap = LEAPS[Math.min(collisions++, LEAPS.length - 1)];
    sql.change(SKIP.formatted(table, leap, HORIZON));
    return true;
  }
}
