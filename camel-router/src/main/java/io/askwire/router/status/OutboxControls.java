package io.askwire.router.status;

import io.askwire.router.support.Database;
import org.jdbi.v3.core.Handle;

/**
 * The router's controls. A discarded message loses its content; its history stays until the purge.
 */
public record OutboxControls(Database database) implements Controls {
  @Override
  public int retry(Selection selection) {
    return updateParked("state = 'waiting', failing_since = NULL", selection);
  }

  @Override
  public int discard(Selection selection) {
    return updateParked("state = 'discarded', headers = NULL, body = NULL", selection);
  }

  @Override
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
