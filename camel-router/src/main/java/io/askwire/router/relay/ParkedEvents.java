package io.askwire.router.relay;

import static java.util.Objects.requireNonNull;

import io.askwire.router.relay.sink.Event;
import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import io.askwire.router.support.Sql;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** A relay's parked events and its pause in the ledger. */
record ParkedEvents(String relay) {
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
    return Sql.holds(
        ledger, "EXISTS (SELECT FROM askwire_relay.relay WHERE name = ? AND paused)", relay);
  }

  long count(Handle ledger) {
    return ledger
        .select("SELECT count(*) FROM askwire_relay.parked WHERE relay = ?", relay)
        .mapTo(long.class)
        .one();
  }
}
