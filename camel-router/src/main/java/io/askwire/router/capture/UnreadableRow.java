package io.askwire.router.capture;

import com.google.common.base.Throwables;
import java.util.Optional;

/**
 * A row in the log that lacks what its reader needs. The log cannot change, so trying again cannot
 * help.
 */
public final class UnreadableRow extends RuntimeException {
  /**
   * @param flaw completes "a row of TABLE …"
   */
  public UnreadableRow(String table, String flaw) {
    super("a row of " + table + " " + flaw);
  }

  static Optional<UnreadableRow> causeOf(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(UnreadableRow.class::isInstance)
        .map(UnreadableRow.class::cast)
        .findFirst();
  }
}
