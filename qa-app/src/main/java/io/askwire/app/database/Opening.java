package io.askwire.app.database;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;

/**
 * Decides when requests may reach the tables. A post notifies nobody before the router is first
 * ready, and the router needs the tables, so whoever starts both needs a step in between.
 */
@Singleton
public class Opening {
  private volatile boolean open;

  /**
   * Opens, and returns true, unless the command line says otherwise. With {@code --tables-only} it
   * never opens. With {@code --when-told}, as under {@code askwire up}, it waits for input first.
   */
  public boolean open(List<String> arguments) throws IOException {
    open =
        !arguments.contains("--tables-only")
            && (!arguments.contains("--when-told") || System.in.read() >= 0);
    return open;
  }

  boolean isOpen() {
    return open;
  }
}
