package io.askwire.router.relay.sink;

import java.util.concurrent.CompletableFuture;

/** A destination for events. One thread calls it. */
public interface Sink extends AutoCloseable {
  /**
   * Connects, and creates what can be created before the first event. Called again after {@link
   * #close}.
   */
  void open() throws Exception;

  /**
   * Completes when the sink has the event for good. Fails with {@link Rejected} if it never will.
   */
  CompletableFuture<?> send(Event event) throws Exception;

  /** No more events come until those that were sent have completed. */
  default void flush() throws Exception {}

  @Override
  void close();

  /**
   * True if, once an event fails, none that was sent after it gets through. If not, a key has one
   * out at a time.
   */
  default boolean keepsOrder() {
    return false;
  }

  /**
   * True if the client retries or fails every send by itself, so that an event is waited for as
   * long as it takes. Sending it again after a silence could repeat it.
   */
  default boolean retriesByItself() {
    return false;
  }

  /** True if nothing else may be unconfirmed while this event is. */
  default boolean goesAlone(Event event) {
    return false;
  }

  default boolean wantsTombstones() {
    return false;
  }
}
