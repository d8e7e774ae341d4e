package io.askwire.launcher;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/**
 * Keeps a program running. One that dies after it was ready is started again; one that dies before
 * would only do so again, and ends the whole run.
 */
final class Service implements AutoCloseable {
  private static final Duration PAUSE_BEFORE_RESTART = Duration.ofSeconds(1);

  private final String name;
  private final ProcessBuilder command;
  private final URI health;
  private Program program;
  private boolean wasReady;

  Service(String name, ProcessBuilder command, URI health) throws IOException {
    this.name = name;
    this.command = command;
    this.health = health;
    program = new Program(name, command, health);
  }

  void release() {
    program.release();
  }

  /** Looks after the program once, and tells whether its present run has become ready. */
  boolean tend(StopSignal stop) throws IOException {
    if (program.isAlive()) {
      wasReady = wasReady || program.isReady();
      return wasReady;
    }
    if (!wasReady) {
      throw new Refusal(program.epitaph());
    }
    // Ctrl-C reaches the children too, and one may be gone before this process hears of it.
    if (!stop.comesWithin(PAUSE_BEFORE_RESTART)) {
      System.out.println(program.epitaph() + "; starting " + name + " again");
      program.close();
      program = new Program(name, command, health);
      program.release();
      wasReady = false;
    }
    return false;
  }

  @Override
  public void close() {
    program.close();
  }
}
