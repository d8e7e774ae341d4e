package io.askwire.router.relay;

import static java.util.Objects.requireNonNull;

import io.askwire.router.relay.sink.Event;
import io.askwire.router.status.Controls;
import io.askwire.router.status.History;
import io.askwire.router.status.Lookup;
import io.askwire.router.support.Column;
import io.askwire.router.support.Database;
import io.askwire.router.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** A relay's parked events and its pause, as the publisher and the console each need them. */
record ParkedEvents(Database database, String relay) implements Controls, History {
  void park(Handle ledger, Event event, String reason) {
    ledger
        .createUpdate(
            """
            INSERT INTO askwire_relay.parked (relay, event_id, destination, committed_at, headers, key, body, reason)
            VALUES (:relay, :id, :destination, :committedAt, :headerJson, :key, :body, :reason)
            ON CONFLICT (relay, event_id) DO UPDATE SET reason = :reason, attempts = parked.attempts + 1, parked_at = now(), retry = false
            """)
        .bind("relay", relay)
        .bind("id", event.id())
        .bind("destination", event.destination())
        .bind("committedAt", event.committedAt())
        .bind("headerJson", Json.write(event.headers()))
        .bind("key", event.key())
        .bind("body", event.body())
        .bind("reason", reason)
        .execute();
  }

  Optional<Event> nextRetry(Handle ledger) {
    return ledger
        .select(
            "SELECT * FROM askwire_relay.parked WHERE relay = ? AND retry ORDER BY id LIMIT 1",
            relay)
        .map(
            (row, context) ->
                new Event(
                    row.getString("event_id"),
                    0,
                    row.getString("destination"),
                    requireNonNull(Column.instant(row, "committed_at")),
                    Json.readStrings(row.getString("headers")),
                    row.getBytes("key"),
                    row.getBytes("body")))
        .findOne();
  }

  void clearIfNotParkedAgain(Handle ledger, Event event) {
    ledger.execute(
        "DELETE FROM askwire_relay.parked WHERE relay = ? AND event_id = ? AND retry",
        relay,
        event.id());
  }

  boolean isPaused(Handle ledger) {
    return ledger
        .select("SELECT EXISTS (SELECT FROM askwire_relay.relay WHERE name = ? AND paused)", relay)
        .mapTo(boolean.class)
        .one();
  }

  long count(Handle ledger) {
    return ledger
        .select("SELECT count(*) FROM askwire_relay.parked WHERE relay = ?", relay)
        .mapTo(long.class)
        .one();
  }

  @Override
  public int retry(Selection selection) {
    return change("UPDATE askwire_relay.parked SET retry = true", selection);
  }

  @Override
  public int discard(Selection selection) {
    return change("DELETE FROM askwire_relay.parked", selection);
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

  private int change(String statement, Selection selection) {
    try (Handle ledger = database.open()) {
      return ledger
          .createUpdate(statement + " WHERE relay = :relay AND (id = :id OR relay = :channel)")
          .bind("relay", relay)
          .bindMethods(selection)
          .execute();
    }
  }
}
