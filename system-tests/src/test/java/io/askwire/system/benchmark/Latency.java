package io.askwire.system.benchmark;

import static io.askwire.system.harness.Patience.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Times single items through a system that has nothing else to do. */
final class Latency {
  private static final int ITEMS_OF_A_RUN = 30;
  private static final int WARM_UP_ITEMS = 200;
  private static final Duration MEAN_PAUSE =
      Duration.ofMillis(Integer.getInteger("pauseMillis", 100));

  private final Map<Integer, Long> arrivals = new ConcurrentHashMap<>();
  private final List<Double> timed = new ArrayList<>();
  private final Random random = new Random(1);
  private int sent;

  /** Items are numbered from 0. */
  void arrived(int item) {
    arrivals.put(item, System.nanoTime());
  }

  int sent() {
    return sent;
  }

  /** The median of each run, in milliseconds from just before an item is sent. */
  Figure medians(IntConsumer send) throws Exception {
    time(WARM_UP_ITEMS, Duration.ofMillis(2), send);
    return Figure.repeat(
        () -> {
          List<Double> millis = time(ITEMS_OF_A_RUN, MEAN_PAUSE, send);
          timed.addAll(millis);
          return new Figure(millis).median();
        });
  }

  /** Of all timed runs together. */
  Figure p95() {
    return Figure.of(new Figure(timed).quantile(0.95));
  }

  private List<Double> time(int items, Duration meanPause, IntConsumer send) throws Exception {
    Map<Integer, Long> departures = new HashMap<>();
    while (departures.size() < items) {
      // Uneven pauses, so that items do not fall into step with a poll.
      LockSupport.parkNanos(random.nextLong(2 * meanPause.toNanos()));
      departures.put(sent, System.nanoTime());
      send.accept(sent++);
    }
    await("every item has arrived").until(() -> arrivals.size() == sent);
    return departures.entrySet().stream()
        .map(item -> (arrivals.get(item.getKey()) - item.getValue()) / 1e6)
        .toList();
  }
}
