package io.askwire.router.delivery;

import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Deliveries in each of the last few stretches of time, for the console's chart. */
final class RateHistory {
  private static final int SECONDS_EACH = 5;
  private static final int STRETCHES = 60;

  private final TreeMap<Long, Integer> counts = new TreeMap<>();

  void count(Instant now) {
    counts.merge(stretchAt(now), 1, Integer::sum);
    if (counts.size() > STRETCHES) {
      counts.pollFirstEntry();
    }
  }

  /** Messages a second, oldest first. The last stretch is still filling. */
  List<Double> perSecond(Instant now) {
    return LongStream.rangeClosed(stretchAt(now) - STRETCHES + 1, stretchAt(now))
        .mapToObj(stretch -> counts.getOrDefault(stretch, 0) / (double) SECONDS_EACH)
        .toList();
  }

  private static long stretchAt(Instant time) {
    return time.getEpochSecond() / SECONDS_EACH;
  }
}
