package io.askwire.launcher;

/** Why {@code up} cannot go on: one line, which says what to do. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String line) {
    super(line);
  }
}
