package io.askwire.router.support;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** How long to wait after failures in a row: twice as long each time, less a random part. */
public record Backoff(Duration first, Duration longest) {
  public Duration after(int failures) {
    long doubled = first.toMillis() << Math.min(Math.max(failures - 1, 0), 20);
    long millis = Math.min(doubled, longest.toMillis());
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1));
  }
}
