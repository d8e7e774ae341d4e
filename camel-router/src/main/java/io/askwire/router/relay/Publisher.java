package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.relay.sink.Event;
import io.askwire.router.relay.sink.Sink;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Sends a batch's events without waiting for each, and lets the batch commit only when the sink has
 * them all.
 */
final class Publisher implements BatchParticipant {
  private static final int MOST_BYTES_OUT = 8 << 20;
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

  /**
   * What an event must not overtake.
   *
   * @param key null for an event that no other depends on
   * @param afterAll for a truncate, and for an update or a delete in a table without a key
   */
  record Order(@Nullable String key, boolean afterAll) {
    static final Order ALONE = new Order(null, true);

    static Order of(String table, byte @Nullable [] key, String operation) {
      return key != null
          ? new Order(table + new String(key, UTF_8), false)
          : new Order(null, !operation.matches("[cr]"));
    }
  }

  private final Sink sink;
  private final Outstanding outstanding;
  private final ParkedEvents parked;
  private final StopSignal stop;
  private final Set<String> keysOut = new HashSet<>();
  private final Stopwatch sinceLook = Stopwatch.createUnstarted();
  private long bytesOut;
  private boolean paused;

  Publisher(Sink sink, ParkedEvents parked, ChannelHealth health, StopSignal stop) {
    this.sink = sink;
    this.parked = parked;
    this.stop = stop;
    outstanding = new Outstanding(sink, health, stop);
  }

  boolean wantsTombstones() {
    return sink.wantsTombstones();
  }

  void publish(Handle ledger, Event event, Order order) {
    awaitResumed(ledger);
    boolean careful = !sink.keepsOrder();
    if (bytesOut > MOST_BYTES_OUT
        || (careful && (order.afterAll() || keysOut.contains(order.key())))) {
      settle(ledger);
    }
    outstanding.send(event);
    bytesOut += event.body() == null ? 0 : event.body().length;
    if (careful && order.afterAll()) {
      settle(ledger);
    } else if (careful && order.key() != null) {
      keysOut.add(order.key());
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    forget();
    sinceLook.reset();
    outstanding.startOver();
  }

  @Override
  public void flush(Handle ledger) {
    settle(ledger);
    if (isTimeToLook()) {
      paused = parked.isPaused(ledger);
      for (Optional<Event> retry = parked.nextRetry(ledger);
          retry.isPresent() && !paused;
          retry = parked.nextRetry(ledger)) {
        publish(ledger, retry.get(), Order.ALONE);
        settle(ledger);
        parked.clearIfNotParkedAgain(ledger, retry.get());
      }
    }
  }

  private void settle(Handle ledger) {
    outstanding.awaitAll((event, reason) -> parked.park(ledger, event, reason));
    forget();
  }

  private void forget() {
    keysOut.clear();
    bytesOut = 0;
  }

  private void awaitResumed(Handle ledger) {
    if (!sinceLook.isRunning()) {
      paused = parked.isPaused(ledger);
      sinceLook.start();
    }
    while (paused) {
      if (!stop.pause(LOOK_EVERY)) {
        throw new CancellationException("stopped while paused");
      }
      paused = parked.isPaused(ledger);
    }
  }

  private boolean isTimeToLook() {
    boolean due = !sinceLook.isRunning() || sinceLook.elapsed().compareTo(LOOK_EVERY) >= 0;
    if (due) {
      sinceLook.reset().start();
    }
    return due;
  }
}
