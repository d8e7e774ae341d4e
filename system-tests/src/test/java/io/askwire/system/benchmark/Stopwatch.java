package io.askwire.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Times work to its end, taking next to nothing from the cores that the work needs. */
final class Stopwatch {
  private static final double SHORTEST_PAUSE = 0.004;
  private static final double LONGEST_PAUSE = 0.2;
  private static final double LONGEST_STALL = 60;

  private final long start = System.nanoTime();

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  /**
   * The seconds until a count has risen from one value to another. It looks seldom while the end is
   * far, and often when it is near.
   */
  double secondsUntil(Callable<Long> count, long from, long to) throws Exception {
    long highest = from;
    double lastRise = seconds();
    for (long now = count.call(); now < to; now = count.call()) {
      if (now > highest) {
        highest = now;
        lastRise = seconds();
      }
      assertThat(seconds() - lastRise).as("seconds at %d of %d", now, to).isLessThan(LONGEST_STALL);
      double left = highest > from ? lastRise * (to - highest) / (highest - from) : 0;
      double pause = Math.max(SHORTEST_PAUSE, Math.min(left / 4, LONGEST_PAUSE));
      LockSupport.parkNanos((long) (pause * 1e9));
    }
    return seconds();
  }
}
