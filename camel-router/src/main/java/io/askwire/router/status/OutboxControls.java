package io.askwire.router.status;

import io.askwire.router.support.Column;
import io.askwire.router.support.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The router's controls. A discarded message loses its content; its history stays until the purge.
 */
public record OutboxControls(Database database) implements Controls {
  private static final String PARKED = "state = 'parked' AND (id = :id OR channel = :channel)";

  @Override
  public List<Long> retry(Selection selection) {
    return update("state = 'waiting', failing_since = NULL WHERE " + PARKED, selection);
  }

  @Override
  public Map<String, Long> countByState(List<Long> messages) {
    try (Handle ledger = database.open()) {
      return ledger
          .createQuery("SELECT state FROM router.outbox WHERE id = ANY (:ids)")
          .bind("ids", Column.numbers(messages, id -> id))
          .mapTo(String.class)
          .collect(Collectors.groupingBy(state -> state, Collectors.counting()));
    }
  }

  @Override
  public int discard(Selection selection) {
    return update(
            "state = 'discarded', due_at = NULL, headers = NULL, body = NULL WHERE "
                + PARKED
                + " OR state = 'deferred' AND id = :id AND recipient IS NOT NULL",
            selection)
        .size();
  }

  @Override
  public int pause(String channel, boolean paused) {
    try (Handle ledger = database.open()) {
      return ledger.execute("UPDATE router.channel SET paused = ? WHERE name = ?", paused, channel);
    }
  }

  private List<Long> update(String change, Selection selection) {
    try (Handle ledger = database.open()) {
      return ledger
          .createQuery("UPDATE router.outbox SET " + change + " RETURNING id")
          .bindMethods(selection)
          .mapTo(Long.class)
          .list();
    }
  }
}
