package io.askwire.system.faults;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Program;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** A program that is started again if it gives up, as it may while the database is away. */
final class Supervised {
  private final Supplier<Program> launch;
  private final Http http;
  private Program program;

  Supervised(Supplier<Program> launch, Http http) {
    this.launch = launch;
    this.http = http;
    program = launch.get();
  }

  Program program() {
    return program;
  }

  Http http() {
    return http;
  }

  /** Starts it unless it runs. */
  void awaitReady() {
    awaitThat("it is ready", () -> http.get("/q/health/ready").status() == 200);
  }

  void awaitThat(String what, Callable<Boolean> condition) {
    Trial.outlast(what)
        .ignoreExceptions()
        .until(
            () -> {
              if (!program.isAlive()) {
                program = launch.get();
              }
              return condition.call();
            });
  }
}
