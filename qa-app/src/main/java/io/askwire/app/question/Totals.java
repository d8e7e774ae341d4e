package io.askwire.app.question;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How long each list is. A long one takes long to count, so its total may be a little old. */
@Singleton
class Totals {
  private static final long LONG_LIST = 2_000;
  private static final Duration KEPT = Duration.ofSeconds(30);

  private record Counted(long total, Instant at) {}

  private final Map<Selection, Counted> longLists = new ConcurrentHashMap<>();

  long of(ListQueries list) {
    longLists.values().removeIf(counted -> counted.at().plus(KEPT).isBefore(Instant.now()));
    Counted known = longLists.get(list.selection());
    if (known != null) {
      return known.total();
    }
    long total = list.count();
    if (total > LONG_LIST) {
      longLists.put(list.selection(), new Counted(total, Instant.now()));
    }
    return total;
  }
}
