package io.askwire.router.routes;

import io.askwire.router.support.Secrets;
import java.nio.file.Path;

/** What is wrong with the routes, and where. Its message reads {@code file:line: cause}. */
public final class RouteFault extends RuntimeException {
  RouteFault(String file, int line, String cause) {
    super(file + ":" + Math.max(line, 1) + ": " + Secrets.hide(cause));
  }

  RouteFault(Path folder, String cause) {
    super(folder + ": " + cause);
  }
}
