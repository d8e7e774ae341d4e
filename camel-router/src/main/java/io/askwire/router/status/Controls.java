package io.askwire.router.status;

import org.jspecify.annotations.Nullable;

/**
 * What an operator can do to channels and their parked messages. It holds for every process on the
 * database.
 */
public interface Controls {
  /** Picks one parked message by its id, or all of a channel. */
  record Selection(@Nullable Long id, @Nullable String channel) {}

  /** Returns how many messages are back in line. */
  int retry(Selection selection);

  /** Returns how many messages were given up. */
  int discard(Selection selection);

  /** Returns 0 if no such channel is in use. */
  int pause(String channel, boolean paused);
}
