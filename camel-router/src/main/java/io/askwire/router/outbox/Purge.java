package io.askwire.router.outbox;

import io.askwire.router.support.Chore;
import io.askwire.router.support.Database;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the messages and discarded changes that are done with once they are older than {@code
 * ASKWIRE_KEEP_DELIVERED}.
 */
public record Purge(Database database, Duration keep) {
  private static final Logger log = LoggerFactory.getLogger(Purge.class);
  private static final Duration EVERY = Duration.ofMinutes(1);
  private static final int CHUNK = 10_000;

  public Chore start() {
    return Chore.start("purge", Collections.min(List.of(keep, EVERY)), this::run);
  }

  private void run(StopSignal stop) {
    try (Handle ledger = database.open()) {
      ledger.execute(
          "DELETE FROM router.parked_change WHERE discarded_at < now() - ? * interval '1 second'",
          keep.toSeconds());
      boolean more = true;
      while (more && !stop.isRaised()) {
        more = deleteChunk(ledger) == CHUNK;
      }
    } catch (JdbiException e) {
      log.debug("The purge waits for the database", e);
    }
  }

  /**
   * A question with a parked change keeps its messages: they tell a rerun who has been told
   * already.
   */
  private int deleteChunk(Handle ledger) {
    return ledger.execute(
        """
        DELETE FROM router.outbox WHERE id = ANY (ARRAY(
          SELECT id FROM router.outbox
          WHERE state IN ('delivered', 'withheld', 'discarded') AND last_attempt_at < now() - ? * interval '1 second'
            AND NOT EXISTS (SELECT FROM router.parked_change WHERE question_id = outbox.question_id AND discarded_at IS NULL)
          ORDER BY last_attempt_at LIMIT ? FOR UPDATE SKIP LOCKED))
        """,
        keep.toSeconds(),
        CHUNK);
  }
}
