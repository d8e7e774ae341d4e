package io.askwire.router.channel.mail;

import io.askwire.router.outbox.ChannelSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** How many connections a server is known to allow. It may be wrong, so it doubles each minute. */
final class ConnectionLimit {
  private static final int NONE = ChannelSpec.WINDOW * 2;

  private final InstantSource clock;
  private int allowed = NONE;
  private Instant learnt = Instant.EPOCH;

  ConnectionLimit(InstantSource clock) {
    this.clock = clock;
  }

  boolean allowsMoreThan(int connections) {
    long minutes = Duration.between(learnt, clock.instant()).toMinutes();
    return connections < allowed * Math.pow(2, (double) Math.max(minutes, 0));
  }

  void set(int connections) {
    allowed = Math.max(connections, 1);
    learnt = clock.instant();
  }

  void forget() {
    allowed = NONE;
  }
}
