package io.askwire.router.delivery;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Keeps sweeps to about a tenth of a channel's time. A sweep steps over every message sent since
 * the last vacuum, and slowly while a long transaction, such as a backup, can still see them.
 */
final class SweepPace {
  private static final int REST_PER_WORK = 10;
  private static final Duration LONGEST_REST = Duration.ofSeconds(8);

  private final Ticker ticker;
  private long begunAt;
  private long workNanos;

  SweepPace(Ticker ticker) {
    this.ticker = ticker;
    begunAt = ticker.read();
  }

  /** False while the last sweep is still being paid for. */
  boolean tryToBegin() {
    long now = ticker.read();
    if (now - begunAt < Math.min(REST_PER_WORK * workNanos, LONGEST_REST.toNanos())) {
      return false;
    }
    begunAt = now;
    workNanos = 0;
    return true;
  }

  <T> T charge(Supplier<T> work) {
    long start = ticker.read();
    T result = work.get();
    workNanos += ticker.read() - start;
    return result;
  }
}
