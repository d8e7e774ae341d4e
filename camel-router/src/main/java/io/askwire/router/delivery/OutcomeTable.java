package io.askwire.router.delivery;

import static java.util.Objects.requireNonNull;

import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Backoff;
import io.askwire.router.support.Column;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Writes to the outbox what became of each attempt, and erases the content that is done with. */
record OutcomeTable(Handle session) {
  /** Short enough that sending resumes within 30 s of a server's return. */
  private static final Backoff RETRY = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(20));

  void save(List<Result> results) {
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
            WHERE outbox.id = result.id AND outbox.id = ANY (:id) AND (body IS NOT NULL OR result.state = 'delivered') -- Its post may have been deleted too late.
            """)
        .bind("id", Column.numbers(tried, result -> result.claim().id()))
        .bind("state", Column.text(tried, result -> stateAfter(requireNonNull(result.outcome()))))
        .bind("reply", Column.text(tried, result -> requireNonNull(result.outcome()).reply()))
        .bind(
            "wait",
            Column.numbers(tried, result -> RETRY.after(result.claim().attempts() + 1).toMillis()))
        .execute();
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
    return outcome instanceof Outcome.ChannelDown ? "waiting" : "deferred";
  }
}
