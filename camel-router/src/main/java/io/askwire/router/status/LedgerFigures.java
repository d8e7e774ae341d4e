package io.askwire.router.status;

import io.askwire.router.capture.Slot;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Rate;
import io.askwire.router.support.Column;
import io.askwire.router.support.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    Set<String> atTheirRate,
    @Nullable Long slotBytes) {
  private static final Duration STALLED_AFTER = Duration.ofMinutes(1);

  /**
   * A channel's messages that are not done with.
   *
   * @param stalled whether some have waited a while, in which no router has delivered any
   */
  record Backlog(long waiting, @Nullable Instant oldest, long parked, boolean stalled) {
    static final Backlog EMPTY = new Backlog(0, null, 0, false);
  }

  static LedgerFigures read(Handle ledger, String slot, List<ChannelSpec> channels) {
    return new LedgerFigures(
        byFirstColumn(
            ledger, "SELECT name, paused FROM router.channel", (row, context) -> row.getBoolean(2)),
        byFirstColumn(
            ledger,
            // One branch for each state, so that each reads its own partial index.
            """
            SELECT channels.channel, waiting, parked, committed_at, CASE WHEN committed_at < now() - interval '%1$s' THEN NOT EXISTS (
                SELECT FROM router.outbox WHERE state = 'delivered' AND last_attempt_at > now() - interval '%1$s' AND channel = channels.channel OFFSET 0) END
            FROM (
              SELECT channel, sum(waiting) waiting, sum(parked) parked, min(oldest) oldest FROM (
                SELECT channel, count(*) waiting, 0 parked, min(id) oldest FROM router.outbox WHERE state = 'waiting' GROUP BY 1
                UNION ALL SELECT channel, count(*), 0, min(id) FROM router.outbox WHERE state = 'deferred' GROUP BY 1
                UNION ALL SELECT channel, 0, count(*), NULL FROM router.outbox WHERE state = 'parked' GROUP BY 1
              ) states GROUP BY 1) channels
              LEFT JOIN router.outbox ON id = oldest
            """
                .formatted(STALLED_AFTER),
            (row, context) ->
                new Backlog(
                    row.getLong(2),
                    Column.instant(row, "committed_at"),
                    row.getLong(3),
                    row.getBoolean(5))),
        byFirstColumn(
            ledger,
            "SELECT rule, count(*) FROM router.parked_change WHERE discarded_at IS NULL GROUP BY 1",
            (row, context) -> row.getLong(2)),
        channels.stream()
            .filter(channel -> isAtItsRate(ledger, channel))
            .map(ChannelSpec::name)
            .collect(Collectors.toSet()),
        new Slot(ledger, slot).heldBytes());
  }

  private static boolean isAtItsRate(Handle ledger, ChannelSpec channel) {
    Rate rate = channel.rate();
    return rate != null
        && Sql.holds(
            ledger,
            "count(*) >= ? FROM router.outbox WHERE state = 'delivered' AND channel = ? AND last_attempt_at > now() - ? * interval '1 second'",
            rate.messages(),
            channel.name(),
            rate.period().toSeconds());
  }

  private static <T> Map<String, T> byFirstColumn(Handle ledger, String sql, RowMapper<T> value) {
    return ledger
        .select(sql)
        .map((row, context) -> Map.entry(row.getString(1), value.map(row, context)))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
