package io.askwire.router.support;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Asks a loop to end. Unlike an interrupt, it never breaks off a write that is under way. */
public final class StopSignal {
  private final CountDownLatch raised = new CountDownLatch(1);

  public void raise() {
    raised.countDown();
  }

  public boolean isRaised() {
    return raised.getCount() == 0;
  }

  /** Waits that long, or until the signal is raised; true if the loop should go on. */
  public boolean pause(Duration duration) {
    return !Uninterruptibles.awaitUninterruptibly(raised, duration);
  }
}
