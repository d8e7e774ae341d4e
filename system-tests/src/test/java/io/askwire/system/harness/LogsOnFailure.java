package io.askwire.system.harness;

import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/** Prints the end of the log of each program that ran during a failed test. */
public final class LogsOnFailure implements BeforeEachCallback, TestWatcher {
  @Override
  public void beforeEach(ExtensionContext context) {
    Program.STARTED.removeIf(program -> !program.isAlive());
  }

  @Override
  public void testFailed(ExtensionContext context, Throwable cause) {
    Program.STARTED.forEach(program -> System.err.println(program.logTail()));
  }
}
