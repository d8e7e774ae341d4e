package io.askwire.router.relay.sink;

/**
 * The sink will never take this event, which is too large or the like. It is parked, and the rest
 * flow on.
 */
public final class Rejected extends RuntimeException {
  Rejected(String reason) {
    super(reason, null, false, false);
  }

  static Rejected tooLarge(Event event, long limit) {
    return new Rejected(
        "the message has %d bytes, and the sink takes %d"
            .formatted(event.requiredBody().length, limit));
  }
}
