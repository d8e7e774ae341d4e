package io.askwire.router.delivery;

import io.askwire.router.outbox.Rate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * Holds a channel to its rate. A message counts from when it is claimed until a period after its
 * delivery, so that no stretch of time at the receiver has more, however long each send takes.
 */
final class RateWindow {
  private final Rate rate;
  private final InstantSource clock;

  /** When each recent delivery ceases to count, soonest first. */
  private final Queue<Instant> expiries = new ArrayDeque<>();

  /**
   * @param ages of the deliveries so far, oldest first
   */
  RateWindow(Rate rate, List<Duration> ages, InstantSource clock) {
    this.rate = rate;
    this.clock = clock;
    Instant expiry = clock.instant().plus(rate.period());
    ages.forEach(age -> expiries.add(expiry.minus(age)));
  }

  Rate rate() {
    return rate;
  }

  void countDelivery() {
    expiries.add(clock.instant().plus(rate.period()));
  }

  /** How many more messages may be taken when that many are out already. */
  int allowance(int out) {
    while (!expiries.isEmpty() && expiries.element().isBefore(clock.instant())) {
      expiries.remove();
    }
    return Math.max(rate.messages() - expiries.size() - out, 0);
  }

  /** How long until the allowance next grows by itself, unless there is some now. */
  Duration untilMore(int out) {
    return allowance(out) > 0 || expiries.isEmpty()
        ? rate.period()
        : Duration.between(clock.instant(), expiries.element());
  }
}
