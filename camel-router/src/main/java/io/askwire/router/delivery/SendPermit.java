package io.askwire.router.delivery;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Rate;
import io.askwire.router.support.Sql;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * One session's right to send on a channel. A channel with an order or a rate has one sender among
 * all routers, which holds a lock for as long as its session lasts.
 */
final class SendPermit {
  private final Handle session;
  private final InstantSource clock;
  private boolean locked;
  private @Nullable RateWindow window;

  SendPermit(Handle session, InstantSource clock) {
    this.session = session;
    this.clock = clock;
  }

  boolean covers(ChannelSpec channel) {
    return (locked || !channel.needsOneSender())
        && Objects.equals(channel.rate(), window == null ? null : window.rate());
  }

  /** Takes the lock if the channel needs it, and then counts its rate on from the outbox. */
  boolean tryToAcquire(ChannelSpec channel) {
    if (covers(channel)) {
      return true;
    }
    if (channel.needsOneSender() && !locked) {
      locked =
          Sql.holds(
              session,
              "pg_try_advisory_lock('router.channel'::regclass::int, hashtext(?))",
              channel.name());
    }
    Rate rate = channel.rate();
    window =
        rate == null || !locked
            ? null
            : new RateWindow(rate, recentDeliveries(channel.name(), rate), clock);
    return covers(channel);
  }

  int allowance(int out) {
    return window == null ? Integer.MAX_VALUE : window.allowance(out);
  }

  Duration untilMore(int out, Duration atMost) {
    return window == null ? atMost : Collections.min(List.of(window.untilMore(out), atMost));
  }

  void count(List<Result> results) {
    for (Result result : results) {
      if (window != null && result.outcome() instanceof Outcome.Delivered) {
        window.countDelivery();
      }
    }
  }

  /** Whichever router made them. */
  private List<Duration> recentDeliveries(String channel, Rate rate) {
    return session
        .select(
            """
            SELECT (extract(epoch FROM now() - last_attempt_at) * 1000)::bigint FROM router.outbox
            WHERE state = 'delivered' AND channel = ? AND last_attempt_at > now() - ? * interval '1 second'
            ORDER BY last_attempt_at
            """,
            channel,
            rate.period().toSeconds())
        .map((row, context) -> Duration.ofMillis(row.getLong(1)))
        .list();
  }
}
