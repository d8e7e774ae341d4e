package io.askwire.router.status;

import io.askwire.router.support.Database;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * What an operator can do to channels and their parked messages. It holds for every router on the
 * database.
 */
public record Controls(Database database) {
  /** Picks one parked message by its id, or all of a channel. */
  public record Selection(@Nullable Long id, @Nullable String channel) {}

  /** Returns how many messages are back in line. */
  public int retry(Selection selection) {
    return updateParked("state = 'waiting', failing_since = NULL", selection);
  }

  /**
   * Returns how many messages were given up. Their content is erased; their history stays until the
   * purge.
   */
  public int discard(Selection selection) {
    return updateParked("state = 'discarded', headers = NULL, body = NULL", selection);
  }

  /** Returns 0 if no such channel stores messages. */
  public int pause(String channel, boolean paused) {
    try (Handle ledger = database.open()) {
      return ledger.execute("UPDATE router.channel SET paused = ? WHERE name = ?", paused, channel);
    }
  }

  private int updateParked(String assignments, Selection selection) {
    try (Handle ledger = database.open()) {
      return ledger
          .createUpdate(
              "UPDATE router.outbox SET "
                  + assignments
                  + " WHERE state = 'parked' AND (id = :id OR channel = :channel)")
          .bindMethods(selection)
          .execute();
    }
  }
}
