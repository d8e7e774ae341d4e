package io.askwire.system.benchmark;

/** Who does a piece of work, in the order of their turns. */
enum Side {
  /** A bare loop, which shows the ceiling. It goes first, and so warms the servers for the rest. */
  BARE,
  ASKWIRE,
  /** The peer at its defaults. */
  DEFAULT,
  /** The peer, tuned. */
  TUNED
}
