package io.askwire.router.outbox;

/** Thrown in a channel's route by a step that knows what its failure means. */
public final class Undelivered extends RuntimeException {
  private final transient Outcome outcome;

  public Undelivered(Outcome outcome) {
    super(outcome.reply(), null, false, false);
    this.outcome = outcome;
  }

  public Outcome outcome() {
    return outcome;
  }
}
