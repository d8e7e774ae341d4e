package io.askwire.router.relay;

import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.Slot;
import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.status.Overview;
import io.askwire.router.support.Database;
import io.askwire.router.support.Text;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The relay as the console shows it: one channel, no rules, and its backlog in the slot. */
record RelayObserver(
    String relay,
    Database database,
    CaptureStatus capture,
    ChannelHealth health,
    ParkedEvents parked,
    Notes notes,
    Instant started) {
  Overview overview() {
    try (Handle ledger = database.openForStatus()) {
      return overview(
          new Slot(ledger, capture.slot()).heldBytes(),
          parked.isPaused(ledger),
          parked.count(ledger),
          null);
    } catch (JdbiException e) {
      return overview(null, null, null, Text.cause(e));
    }
  }

  private Overview overview(
      @Nullable Long slotBytes,
      @Nullable Boolean paused,
      @Nullable Long parkedCount,
      @Nullable String ledgerError) {
    ChannelHealth.Report sink = health.report();
    var channel =
        new Overview.ChannelView(
            relay,
            paused == null ? "unknown" : paused ? "paused" : sink.down() ? "down" : "up",
            paused,
            sink.rate(),
            sink.delivered(),
            null,
            null,
            parkedCount,
            sink.lastFailure(),
            List.of());
    return new Overview(
        Overview.Capture.of(capture, slotBytes),
        List.of(channel),
        new Overview.Routes(1, started, null, false, List.of()),
        notes.all(),
        ledgerError);
  }
}
