package io.askwire.app.settings;

/** A fault that only the operator can mend. Its message is one line that says what to do. */
public final class CannotStart extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CannotStart(String advice) {
    super(advice.replaceAll("\\s+", " "));
  }
}
