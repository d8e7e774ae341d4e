package io.askwire.router.support;

import java.time.Duration;
import java.util.function.Consumer;

/** Work that a thread of its own repeats until this is closed. Nothing waits for it to end. */
public final class Chore implements AutoCloseable {
  private final StopSignal stop = new StopSignal();

  private Chore() {}

  public static Chore start(String name, Duration pause, Consumer<StopSignal> work) {
    var chore = new Chore();
    var thread = new Thread(() -> chore.repeat(pause, work), name);
    thread.setDaemon(true);
    thread.start();
    return chore;
  }

  @Override
  public void close() {
    stop.raise();
  }

  private void repeat(Duration pause, Consumer<StopSignal> work) {
    do {
      work.accept(stop);
    } while (stop.pause(pause));
  }
}
