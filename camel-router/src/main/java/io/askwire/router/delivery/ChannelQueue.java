package io.askwire.router.delivery;

import static java.util.Objects.requireNonNull;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Backoff;
import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * One channel's rows in the outbox, through a session of its own.
 *
 * <p>A claim is an advisory lock on the row's id. It rewrites no row, keeps no transaction open
 * while a slow server answers, and ends at once when the router dies.
 */
final class ChannelQueue {
  /** Short enough that sending resumes within 30 s of a server's return. */
  private static final Backoff RETRY = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(20));

  /** Bounds how far retries can get ahead of new messages. */
  private static final int RETRIES_PER_SWEEP = 2000;

  private final Handle session;
  private final ChannelSpec channel;

  /** Rows up to this id have been looked at since the last rewind. */
  private long cursor;

  private boolean exhausted;

  ChannelQueue(Handle session, ChannelSpec channel) {
    this.session = session;
    this.channel = channel;
  }

  /** Whether this session may send. An ordered channel has one sender among all routers. */
  boolean tryToSend() {
    return !channel.ordered()
        || session
            .select(
                "SELECT pg_try_advisory_lock('router.channel'::regclass::int, hashtext(?))",
                channel.name())
            .mapTo(boolean.class)
            .one();
  }

  /** Puts the retries that are due back in line, and starts over from the oldest message. */
  void sweep() {
    session.execute(
        """
        UPDATE router.outbox SET state = 'waiting', due_at = NULL WHERE id = ANY (ARRAY(
          SELECT id FROM router.outbox WHERE channel = ? AND state = 'deferred' AND due_at <= now()
          ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED))
        """,
        channel.name(),
        RETRIES_PER_SWEEP);
    rewind();
  }

  void rewind() {
    cursor = 0;
    exhausted = false;
  }

  void rowsArrived() {
    exhausted = false;
  }

  /** True if the last claim reached the end of the line, and nothing has arrived since. */
  boolean isExhausted() {
    return exhausted;
  }

  /**
   * The next messages in commit order, less those that another router holds or a retry holds back.
   */
  List<Claim> claim(int limit, Collection<Long> alreadyHeld) {
    List<Optional<Claim>> rows =
        session
            .createQuery(
                """
                WITH next AS MATERIALIZED (
                  SELECT * FROM router.outbox message
                  WHERE channel = :channel AND state = 'waiting' AND id > :cursor AND id <> ALL (:held)
                    AND NOT EXISTS (SELECT FROM router.channel WHERE name = :channel AND paused)
                    AND (NOT :ordered OR (
                      SELECT id FROM router.outbox
                      WHERE question_id = message.question_id AND channel = :channel AND state = 'deferred'
                      LIMIT 1) IS NULL)
                  ORDER BY id LIMIT :limit FOR UPDATE SKIP LOCKED)
                SELECT *, pg_try_advisory_lock('router.outbox'::regclass::int, id::bit(32)::int) AS claimed,
                  set_config('synchronous_commit', 'off', true) -- Row locks need not reach the disk.
                FROM next
                """)
            .bind("channel", channel.name())
            .bind("cursor", cursor)
            .bindArray("held", Long.class, alreadyHeld)
            .bind("ordered", channel.ordered())
            .bind("limit", limit)
            .map((row, context) -> read(row))
            .list();
    exhausted = rows.size() < limit;
    return rows.stream().flatMap(Optional::stream).toList();
  }

  /** Records the outcomes, and only then gives up the claims. */
  void settle(List<Result> results) {
    List<Result> tried = results.stream().filter(result -> result.outcome() != null).toList();
    session
        .createUpdate(
            """
            UPDATE router.outbox SET
              state = result.state,
              attempts = attempts + (result.state <> 'withheld')::int,
              last_attempt_at = now(),
              last_reply = result.reply,
              failures = CASE WHEN result.state IN ('delivered', 'withheld') THEN failures ELSE jsonb_path_query_array(
                coalesce(failures, '[]') || jsonb_build_object('at', now(), 'reply', result.reply), '$[last - 9 to last]') END,
              due_at = CASE result.state WHEN 'deferred' THEN now() + result.wait * interval '1 ms' END,
              failing_since = CASE result.state WHEN 'deferred' THEN coalesce(failing_since, now()) END,
              headers = CASE WHEN result.state NOT IN ('delivered', 'withheld') THEN headers END,
              body = CASE WHEN result.state NOT IN ('delivered', 'withheld') THEN body END
            FROM unnest(:id, :state, :reply, :wait) AS result(id, state, reply, wait)
            WHERE outbox.id = result.id AND outbox.id = ANY (:id) AND body IS NOT NULL
            """)
        .bind("id", Column.numbers(tried, result -> result.claim().id()))
        .bind("state", Column.text(tried, result -> stateAfter(requireNonNull(result.outcome()))))
        .bind("reply", Column.text(tried, result -> requireNonNull(result.outcome()).reply()))
        .bind(
            "wait",
            Column.numbers(tried, result -> RETRY.after(result.claim().attempts() + 1).toMillis()))
        .execute();
    session
        .createQuery(
            "SELECT count(pg_advisory_unlock('router.outbox'::regclass::int, id::bit(32)::int)) FROM unnest(:id) id")
        .bind("id", Column.numbers(results, result -> result.claim().id()))
        .mapTo(long.class)
        .one();
  }

  private static String stateAfter(Outcome outcome) {
    if (outcome instanceof Outcome.Delivered) {
      return "delivered";
    }
    if (outcome instanceof Outcome.Withheld) {
      return "withheld";
    }
    if (outcome instanceof Outcome.Refused) {
      return "parked";
    }
    return outcome instanceof Outcome.TryAgain ? "deferred" : "waiting";
  }

  private Optional<Claim> read(ResultSet row) throws SQLException {
    cursor = row.getLong("id");
    if (!row.getBoolean("claimed")) {
      return Optional.empty();
    }
    var notification =
        new Notification(
            channel.name(),
            row.getString("message_id"),
            row.getString("rule"),
            row.getString("change_type"),
            row.getLong("question_id"),
            List.of(Json.read(row.getString("tags"), String[].class)),
            requireNonNull(Column.instant(row, "committed_at")),
            Json.readStrings(row.getString("headers")),
            row.getString("body"));

    return Optional.of(
        new Claim(
            cursor, row.getInt("attempts"), Column.instant(row, "failing_since"), notification));
  }
}
