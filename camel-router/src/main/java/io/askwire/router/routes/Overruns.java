package io.askwire.router.routes;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** How often a rule has run out of time of late. Too often, and it is suspended for good. */
public final class Overruns {
  static final int MOST = 3;
  private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

  private final InstantSource clock;
  private int count;
  private Instant last = Instant.EPOCH;

  public Overruns(InstantSource clock) {
    this.clock = clock;
  }

  public synchronized boolean areTooMany() {
    return count >= MOST;
  }

  synchronized void add() {
    boolean forgotten = !areTooMany() && last.plus(FORGOTTEN_AFTER).isBefore(clock.instant());
    count = forgotten ? 1 : count + 1;
    last = clock.instant();
  }
}
