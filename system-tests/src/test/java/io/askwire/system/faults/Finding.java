package io.askwire.system.faults;

/** A broken guarantee, and a message that shows it. */
record Finding(Flaw flaw, Message message) {
  enum Flaw {
    MISSING,
    INVENTED,
    REPEATED_UNDER_A_NEW_ID,
    REPEATED_BEYOND_THE_BOUND,
    OUT_OF_ORDER
  }
}
