package io.askwire.launcher;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Raised by Ctrl-C or SIGTERM. Unlike an interrupt, it cannot cut the orderly stop short. */
final class StopSignal {
  private final CountDownLatch raised = new CountDownLatch(1);

  void raise() {
    raised.countDown();
  }

  boolean isRaised() {
    return raised.getCount() == 0;
  }

  /** Waits for at most this long, and tells whether it is time to stop. */
  boolean comesWithin(Duration wait) {
    try {
      return raised.await(wait.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      raise();
      return true;
    }
  }
}
