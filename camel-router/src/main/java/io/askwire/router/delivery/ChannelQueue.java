package io.askwire.router.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;

/**
 * One channel's rows in the outbox, through a session of its own.
 *
 * <p>A claim is an advisory lock on the row's id. It rewrites no row, keeps no transaction open
 * while a slow server answers, and ends at once when the router dies.
 */
final class ChannelQueue {

  /** A mail can be megabytes, and is copied several times on its way out. */
  private static final long MOST_CLAIMED_BYTES = 8 << 20;

  /** Given "=" for "BETWEEN", the planner may take an index that also holds all that was sent. */
  private static final String CLAIM =
      """
      WITH next AS MATERIALIZED (
        SELECT *, octet_length(headers) + octet_length(body) AS bytes FROM router.outbox message
        WHERE channel BETWEEN :channel AND :channel AND state = 'waiting' AND id > :cursor AND id <> ALL (:held)
          AND NOT EXISTS (SELECT FROM router.channel WHERE name = :channel AND paused)
          AND (NOT :ordered OR (
            SELECT id FROM router.outbox
            WHERE question_id BETWEEN message.question_id AND message.question_id
              AND channel = :channel AND state = 'deferred'
            ORDER BY question_id LIMIT 1) IS NULL)
        ORDER BY channel, id LIMIT :limit FOR UPDATE SKIP LOCKED)
      SELECT *, pg_try_advisory_lock('router.outbox'::regclass::int, id::bit(32)::int) AS claimed,
        set_config('synchronous_commit', 'off', true) -- Row locks need not reach the disk.
      FROM (SELECT *, sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes AS ahead FROM next) sized
      WHERE ahead < :room
      """;

  private final Handle session;
  private final String channel;
  private final SweepPace sweeps = new SweepPace(Ticker.systemTicker());
  private final Map<Long, Long> claimedBytes = new HashMap<>();

  /** Rows up to this id have been looked at since the last rewind. */
  private long cursor;

  private boolean exhausted;
  private boolean justSwept;

  private record Row(Claim claim, long bytes, boolean claimed) {}

  ChannelQueue(Handle session, String channel) {
    this.session = session;
    this.channel = channel;
    // The outbox swings between empty and huge faster than its statistics. With nothing but index
    // scans to choose from, one plan suits every size, and is made once.
    session.execute(
        """
        SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off;
        SET enable_hashjoin = off; SET enable_mergejoin = off; SET plan_cache_mode = force_generic_plan
        """);
  }

  /** Puts the retries that are due back in line, and starts over from the oldest message. */
  void sweep(IntSupplier mostRetries) {
    if (!sweeps.tryToBegin()) {
      return;
    }
    String sql =
        """
        UPDATE router.outbox SET state = 'waiting', due_at = NULL WHERE id = ANY (ARRAY(
          SELECT id FROM router.outbox WHERE channel = ? AND state = 'deferred' AND due_at <= now()
          ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED))
        """;
    sweeps.charge(() -> session.execute(sql, channel, mostRetries.getAsInt()));
    justSwept = true;
    rewindTo(1);
  }

  void rowsArrived() {
    exhausted = false;
  }

  /** False at the end of the line, until more arrives, and while no further message would fit. */
  boolean hasMore() {
    return !exhausted && roomInBytes() > 0;
  }

  /**
   * The next messages in commit order, less those that another router holds or a retry holds back.
   */
  List<Claim> claim(int limit, Collection<Long> alreadyHeld, boolean ordered) {
    long room = roomInBytes();
    ResultIterable<Row> query =
        session
            .createQuery(CLAIM)
            .bind("channel", channel)
            .bind("cursor", cursor)
            .bind("held", Column.numbers(alreadyHeld, id -> id))
            .bind("ordered", ordered)
            .bind("limit", limit)
            .bind("room", room)
            .map(
                (row, context) ->
                    new Row(read(row), row.getLong("bytes"), row.getBoolean("claimed")));
    List<Row> rows = justSwept ? sweeps.charge(query::list) : query.list();
    justSwept = false;
    exhausted = rows.size() < limit && rows.stream().mapToLong(Row::bytes).sum() < room;
    List<Claim> claims = new ArrayList<>();
    for (Row row : rows) {
      cursor = row.claim().id();
      if (row.claimed()) {
        claims.add(row.claim());
        claimedBytes.put(cursor, row.bytes());
      }
    }
    return claims;
  }

  /** The last message in line, if it can be claimed. */
  List<Claim> claimNewest(Collection<Long> alreadyHeld) {
    cursor =
        session
            .createQuery(
                """
                SELECT id - 1 FROM router.outbox
                WHERE channel BETWEEN :channel AND :channel AND state = 'waiting' AND id <> ALL (:held)
                ORDER BY channel DESC, id DESC LIMIT 1
                """)
            .bind("channel", channel)
            .bind("held", Column.numbers(alreadyHeld, id -> id))
            .mapTo(long.class)
            .findOne()
            .orElse(Long.MAX_VALUE);
    List<Claim> newest = claim(1, alreadyHeld, false);
    cursor = 0;
    exhausted = newest.isEmpty();
    return newest;
  }

  /** Records the outcomes, and only then gives up the claims. */
  void settle(List<Result> results) {
    new OutcomeTable(session).save(results);
    session
        .createQuery(
            "SELECT count(pg_advisory_unlock('router.outbox'::regclass::int, id::bit(32)::int)) FROM unnest(:id) id")
        .bind("id", Column.numbers(results, result -> result.claim().id()))
        .mapTo(long.class)
        .one();
    for (Result result : results) {
      claimedBytes.remove(result.claim().id());
      if (result.outcome() == null || result.outcome() instanceof Outcome.ChannelDown) {
        rewindTo(result.claim().id());
      }
    }
  }

  private void rewindTo(long id) {
    cursor = Math.min(cursor, id - 1);
    exhausted = false;
  }

  private long roomInBytes() {
    return MOST_CLAIMED_BYTES - claimedBytes.values().stream().mapToLong(bytes -> bytes).sum();
  }

  private Claim read(ResultSet row) throws SQLException {
    var notification =
        new Notification(
            channel,
            row.getString("message_id"),
            row.getString("rule"),
            row.getString("change_type"),
            row.getLong("question_id"),
            row.getObject("answer_id", Long.class),
            List.of(Json.read(row.getString("tags"), String[].class)),
            requireNonNull(Column.instant(row, "committed_at")),
            Json.readStrings(row.getString("headers")),
            row.getString("body"));

    return new Claim(
        row.getLong("id"),
        row.getInt("attempts"),
        Column.instant(row, "failing_since"),
        notification);
  }
}
