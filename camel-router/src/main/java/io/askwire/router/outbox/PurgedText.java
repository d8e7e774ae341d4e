package io.askwire.router.outbox;

import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * qa-app's word, through the log, that an admin has purged a post or one of its versions. Whatever
 * was made of the post in that time may quote it.
 *
 * @param answer null for the question, which the messages about its answers quote too
 * @param since null for the post's whole life
 */
public record PurgedText(
    long question, @Nullable Long answer, @Nullable Instant since, Instant until) {
  public static final String PREFIX = "askwire.purge";

  /** A peak's message may quote an answer, and does not say which. */
  private static final String MESSAGES =
      """
      UPDATE router.outbox SET summary = '', headers = NULL, body = NULL, failures = NULL, due_at = NULL,
        state = CASE WHEN body IS NULL THEN state ELSE 'withheld' END,
        last_attempt_at = CASE WHEN body IS NULL THEN last_attempt_at ELSE now() END,
        last_reply = CASE WHEN body IS NOT NULL THEN 'its text was purged' WHEN state <> 'discarded' THEN last_reply END
      WHERE question_id = :question
        AND committed_at BETWEEN coalesce(:since::timestamptz, '-infinity') AND :until
        AND (:answer::bigint IS NULL OR answer_id = :answer OR change_type = 'question.peaked')
      """;

  private static final String PARKED_CHANGES =
      """
      UPDATE router.parked_change SET discarded_at = coalesce(discarded_at, now()), error = 'its text was purged',
        change = jsonb_set(change::jsonb #- '{question,text}' #- '{answer,text}', '{question,title}', '""')::json
      WHERE question_id = :question
        AND (change ->> 'time')::timestamptz BETWEEN coalesce(:since::timestamptz, '-infinity') AND :until
        AND (:answer::bigint IS NULL OR (change #>> '{answer,id}')::bigint = :answer)
      """;

  /** Waits for the sends that are under way, whose rows are locked. */
  void erase(Handle ledger) {
    ledger.createUpdate(MESSAGES).bindMethods(this).execute();
    ledger.createUpdate(PARKED_CHANGES).bindMethods(this).execute();
  }
}
