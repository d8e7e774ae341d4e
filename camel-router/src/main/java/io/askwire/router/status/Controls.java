package io.askwire.router.status;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an operator can do to channels and their parked messages. It holds for every process on the
 * database.
 */
public interface Controls {
  /** Picks one parked message by its id, or all of a channel. */
  record Selection(@Nullable Long id, @Nullable String channel) {}

  /** Returns the messages that are back in line. */
  List<Long> retry(Selection selection);

  /** How many of these messages are now in each state. */
  Map<String, Long> countByState(List<Long> messages);

  /**
   * Returns how many messages were given up. A mail that is picked by its id may be deferred too;
   * an event may not, since it holds its question's later ones in order.
   */
  int discard(Selection selection);

  /** Returns 0 if no such channel is in use. */
  int pause(String channel, boolean paused);
}
