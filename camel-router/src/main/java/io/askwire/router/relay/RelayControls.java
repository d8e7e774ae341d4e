package io.askwire.router.relay;

import io.askwire.router.status.Controls;
import io.askwire.router.status.History;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.status.Lookup;
import io.askwire.router.support.Column;
import io.askwire.router.support.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** What the console can see and do of a relay's parked events and its pause. */
record RelayControls(Database database, String relay) implements Controls, History {
  @Override
  public List<Long> retry(Selection selection) {
    return change("UPDATE askwire_relay.parked SET retry = true", selection);
  }

  /** An event that is delivered leaves no row. */
  @Override
  public Map<String, Long> countByState(List<Long> events) {
    try (Handle ledger = database.open()) {
      return ledger
          .createQuery(
              """
              SELECT CASE WHEN retry THEN 'waiting' WHEN NOT retry THEN 'parked' ELSE 'delivered' END
              FROM unnest(:ids) AS retried(id) LEFT JOIN askwire_relay.parked USING (id)
              """)
          .bind("ids", Column.numbers(events, id -> id))
          .mapTo(String.class)
          .collect(Collectors.groupingBy(state -> state, Collectors.counting()));
    }
  }

  @Override
  public int discard(Selection selection) {
    return change("DELETE FROM askwire_relay.parked", selection).size();
  }

  @Override
  public int pause(String channel, boolean paused) {
    try (Handle ledger = database.open()) {
      return ledger.execute(
          "UPDATE askwire_relay.relay SET paused = ? WHERE name = ? AND name = ?",
          paused,
          channel,
          relay);
    }
  }

  /** The relay keeps no record of what it has delivered, so only parked events are found. */
  @Override
  public Page<MessageView> messages(Lookup lookup) {
    String condition =
        lookup.condition(
            Map.of(
                "question",
                "false",
                "messageId",
                "event_id = :messageId",
                "address",
                "(event_id = :address OR strpos(lower(destination), :address) > 0)",
                "channel",
                "relay = :channel",
                "state",
                ":state = 'parked'"));
    try (Handle ledger = database.open()) {
      return Page.read(
          ledger
              .createQuery(
                  "SELECT id, event_id, destination, committed_at, reason, attempts, parked_at, retry, length(body) size FROM askwire_relay.parked WHERE relay = :relay AND "
                      + condition
                      + Page.NEWEST_FIRST)
              .bind("relay", relay)
              .bindMethods(lookup)
              .map(
                  (row, context) ->
                      new MessageView(
                          row.getLong("id"),
                          row.getString("event_id"),
                          relay,
                          row.getBoolean("retry") ? "waiting" : "parked",
                          null,
                          null,
                          null,
                          null,
                          row.getString("destination") + ", " + row.getLong("size") + " bytes",
                          Column.instant(row, "committed_at"),
                          row.getInt("attempts"),
                          Column.instant(row, "parked_at"),
                          row.getString("reason"),
                          null,
                          List.of())),
          MessageView::id);
    }
  }

  private List<Long> change(String statement, Selection selection) {
    try (Handle ledger = database.open()) {
      return ledger
          .createQuery(
              statement + " WHERE relay = :relay AND (id = :id OR relay = :channel) RETURNING id")
          .bind("relay", relay)
          .bindMethods(selection)
          .mapTo(Long.class)
          .list();
    }
  }
}
