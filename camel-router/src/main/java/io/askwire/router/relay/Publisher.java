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
  private final Stopwatch sinceLook = Stopwatch.createStarted();

  private boolean batchMayGo;

  /** Fails the batch, even if a route has caught it. */
  private @Nullable RuntimeException failure;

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
    try {
      send(ledger, event, order);
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  private void send(Handle ledger, Event event, Order order) {
    awaitResumed(ledger);
    boolean careful = !sink.keepsOrder();
    boolean alone = (careful && order.afterAll()) || sink.goesAlone(event);
    if (alone
        || outstanding.bytes() > MOST_BYTES_OUT
        || (careful && keysOut.contains(order.key()))) {
      settle(ledger);
    }
    outstanding.send(event);

    if (alone) {
      settle(ledger);
    } else if (careful && order.key() != null) {
      keysOut.add(order.key());
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    keysOut.clear();
    failure = null;
    batchMayGo = false;
    outstanding.startOver();
  }

  @Override
  public void flush(Handle ledger) {
    if (failure != null) {
      throw failure;
    }
    settle(ledger);
    if (sinceLook.elapsed().compareTo(LOOK_EVERY) >= 0) {
      outstanding.connectWhileIdle();
      retryParked(ledger);
      sinceLook.reset().start();
    }
    batchMayGo = false;
  }

  private void retryParked(Handle ledger) {
    for (Optional<Event> retry = parked.nextRetry(ledger);
        retry.isPresent() && !parked.isPaused(ledger);
        retry = parked.nextRetry(ledger)) {
      publish(ledger, retry.get(), Order.ALONE);
      settle(ledger);
      parked.clearIfNotParkedAgain(ledger, retry.get());
    }
  }

  private void settle(Handle ledger) {
    outstanding.awaitAll((event, reason) -> parked.park(ledger, event, reason));
    keysOut.clear();
  }

  /** Asks once for each batch, so that no change committed after a pause gets through. */
  private void awaitResumed(Handle ledger) {
    while (!batchMayGo && parked.isPaused(ledger)) {
      if (!stop.pause(LOOK_EVERY)) {
        throw new CancellationException("stopped while paused");
      }
    }
    batchMayGo = true;
  }
}
