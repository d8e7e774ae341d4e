package io.askwire.system.harness;

import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Spares the programs of an {@code *IT} class the optimising compiler, since their lives are too
 * short for it to pay. Benchmarks and other on-demand runs keep the JVM's defaults.
 */
public final class Jit implements BeforeAllCallback {
  private static volatile boolean shortLived;

  @Override
  public void beforeAll(ExtensionContext context) {
    shortLived = context.getRequiredTestClass().getNestHost().getName().endsWith("IT");
  }

  static int highestTier() {
    return shortLived ? 1 : 4;
  }

  static void choose(Map<String, String> environment) {
    if (shortLived) {
      environment.merge(
          "JAVA_OPTS", "-XX:TieredStopAtLevel=1", (given, ours) -> ours + " " + given);
    }
  }
}
