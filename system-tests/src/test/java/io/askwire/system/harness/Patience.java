package io.askwire.system.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits that are long enough for a busy machine, and end as soon as their condition holds. */
public final class Patience {
  static final Duration LIMIT = Duration.ofSeconds(90);

  private Patience() {}

  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
