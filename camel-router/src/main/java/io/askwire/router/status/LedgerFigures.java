package io.askwire.router.status;

import io.askwire.router.capture.Slot;
import io.askwire.router.support.Column;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/**
 * What the overview takes from the database.
 *
 * @param pausedByChannel has every channel that stores messages
 */
record LedgerFigures(
    Map<String, Boolean> pausedByChannel,
    Map<String, Backlog> backlogs,
    Map<String, Long> parkedByRule,
    @Nullable Long slotBytes) {
  static final LedgerFigures NONE = new LedgerFigures(Map.of(), Map.of(), Map.of(), null);

  record Backlog(long waiting, @Nullable Instant oldest, long parked) {
    static final Backlog EMPTY = new Backlog(0, null, 0);
  }

  static LedgerFigures read(Handle ledger, String slot) {
    return new LedgerFigures(
        byFirstColumn(
            ledger, "SELECT name, paused FROM router.channel", (row, context) -> row.getBoolean(2)),
        byFirstColumn(
            ledger,
            // One branch for each state, so that each reads its own partial index.
            """
            SELECT channel, waiting, parked, (SELECT committed_at FROM router.outbox WHERE id = oldest) FROM (
              SELECT channel, sum(waiting) waiting, sum(parked) parked, min(oldest) oldest FROM (
                SELECT channel, count(*) waiting, 0 parked, min(id) oldest FROM router.outbox WHERE state = 'waiting' GROUP BY 1
                UNION ALL SELECT channel, count(*), 0, min(id) FROM router.outbox WHERE state = 'deferred' GROUP BY 1
                UNION ALL SELECT channel, 0, count(*), NULL FROM router.outbox WHERE state = 'parked' GROUP BY 1
              ) states GROUP BY 1) channels
            """,
            (row, context) ->
                new Backlog(row.getLong(2), Column.instant(row, "committed_at"), row.getLong(3))),
        byFirstColumn(
            ledger,
            "SELECT rule, count(*) FROM router.parked_change GROUP BY 1",
            (row, context) -> row.getLong(2)),
        new Slot(ledger, slot).heldBytes());
  }

  private static <T> Map<String, T> byFirstColumn(Handle ledger, String sql, RowMapper<T> value) {
    return ledger
        .select(sql)
        .map((row, context) -> Map.entry(row.getString(1), value.map(row, context)))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
