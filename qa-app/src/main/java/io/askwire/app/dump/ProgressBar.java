package io.askwire.app.dump;

import java.util.Locale;

/** Redraws one line on a terminal, and gives a log a line for each tenth. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  /** The script sets this, as Java cannot tell where standard error goes. */
  private final boolean terminal = Boolean.getBoolean("askwire.terminal");

  private long posts;
  private int tenthsShown;

  void advance(int furtherPosts, double share) {
    posts += furtherPosts;
    int filled = (int) (share * WIDTH);
    String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
    String line =
        String.format(Locale.ROOT, "[%s] %3.0f%%  %,d posts read", bar, share * 100, posts);
    if (terminal) {
      System.err.print("\r" + line);
    } else if ((int) (share * 10) > tenthsShown) {
      tenthsShown = (int) (share * 10);
      System.err.println(line);
    }
  }

  @Override
  public void close() {
    if (terminal) {
      System.err.println();
    }
  }
}
