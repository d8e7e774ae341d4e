package io.askwire.router.delivery;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Backoff;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a channel is faring. While it is down it is probed with one message at a time, ever less
 * often.
 */
public final class ChannelHealth {
  private static final Logger log = LoggerFactory.getLogger(ChannelHealth.class);
  private static final Backoff PROBE = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(8));

  private final String channel;
  private final Clock clock;
  private final MeterRegistry meters;
  private final Timer latency;
  private final RateHistory rate = new RateHistory();
  private @Nullable Failure lastFailure;
  private int failedProbes;
  private Instant notBefore = Instant.EPOCH;

  public record Failure(Instant at, String reply) {}

  public record Report(
      boolean down, List<Double> rate, long delivered, @Nullable Failure lastFailure) {}

  public ChannelHealth(String channel, Clock clock, MeterRegistry meters) {
    this.channel = channel;
    this.clock = clock;
    this.meters = meters;
    latency =
        Timer.builder("askwire.delivery.latency")
            .description("From a change's commit to the delivery of its message")
            .tag("channel", channel)
            .serviceLevelObjectives(
                LongStream.of(10, 25, 50, 100, 250, 1000, 5000, 30_000, 300_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(meters);
  }

  public synchronized Report report() {
    return new Report(isDown(), rate.perSecond(clock.instant()), latency.count(), lastFailure);
  }

  private boolean isDown() {
    return failedProbes > 0;
  }

  /** How many more messages may be taken when that many are out already. */
  synchronized int allowance(int out) {
    if (clock.instant().isBefore(notBefore)) {
      return 0;
    }
    return Math.max((isDown() ? 1 : ChannelSpec.WINDOW) - out, 0);
  }

  public synchronized void record(
      String messageId, Instant committedAt, boolean isFirstTry, Outcome outcome) {
    if (outcome instanceof Outcome.ChannelDown down) {
      goDown(down);
      return;
    }
    recordUp();
    if (outcome instanceof Outcome.Delivered) {
      // The database's clock may run ahead, and a timer drops a negative time uncounted.
      latency.record(
          Collections.max(List.of(Duration.ZERO, Duration.between(committedAt, clock.instant()))));
      rate.count(clock.instant());
    } else if (outcome instanceof Outcome.Refused) {
      countFailure("parked", outcome);
      log.warn("Parked {} message {}: {}", channel, messageId, outcome.reply());
    } else {
      countFailure("deferred", outcome);
      if (isFirstTry) {
        log.info("Will retry {} message {}: {}", channel, messageId, outcome.reply());
      }
    }
  }

  public synchronized void recordUp() {
    if (isDown()) {
      failedProbes = 0;
      log.info("The channel {} is up again", channel);
    }
  }

  private void goDown(Outcome.ChannelDown down) {
    countFailure("down", down);
    if (!isDown()) {
      log.warn(
          "The channel {} is down; its messages wait, and it is tried again: {}",
          channel,
          down.reply());
    }
    // Sends that were under way when the channel went down fail together, and count once.
    if (!clock.instant().isBefore(notBefore)) {
      failedProbes++;
      notBefore = clock.instant().plus(PROBE.after(failedProbes));
    }
    notBefore = Collections.max(List.of(notBefore, down.notBefore()));
  }

  private void countFailure(String result, Outcome outcome) {
    lastFailure = new Failure(clock.instant(), outcome.reply());
    meters.counter("askwire.delivery.failures", "channel", channel, "result", result).increment();
  }
}
