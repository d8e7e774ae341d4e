package io.askwire.router.delivery;

import static java.util.Objects.requireNonNullElse;

import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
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

/** How a channel is faring, for its breaker, the log, the console and the metrics. */
public final class ChannelHealth {
  private static final Logger log = LoggerFactory.getLogger(ChannelHealth.class);

  final CircuitBreaker breaker;
  private final String channel;
  private final Clock clock;
  private final MeterRegistry meters;
  private final Timer latency;
  private final RateHistory rate = new RateHistory();
  private @Nullable Failure lastFailure;
  private boolean onlyProbablyDown;

  public record Failure(Instant at, String reply) {}

  public record Report(
      boolean down,
      boolean onlyProbablyDown,
      List<Double> rate,
      long delivered,
      @Nullable Failure lastFailure) {}

  public ChannelHealth(String channel, Clock clock, MeterRegistry meters) {
    this.channel = channel;
    this.clock = clock;
    this.meters = meters;
    breaker = new CircuitBreaker(clock);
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
    return new Report(
        breaker.isDown(),
        onlyProbablyDown,
        rate.perSecond(clock.instant()),
        latency.count(),
        lastFailure);
  }

  /** For a sender that does its own retrying. */
  public void record(String messageId, Instant committedAt, Outcome outcome) {
    record(messageId, messageId, committedAt, true, outcome);
  }

  void record(Claim claim, Outcome outcome) {
    Notification message = claim.notification();
    record(
        message.messageId(),
        requireNonNullElse(message.recipient(), message.messageId()),
        message.committedAt(),
        claim.failingSince() == null,
        outcome);
  }

  public synchronized void recordUp() {
    boolean wasDown = breaker.isDown();
    breaker.close();
    logChange(wasDown, "");
  }

  private synchronized void record(
      String messageId,
      String recipient,
      Instant committedAt,
      boolean isFirstTry,
      Outcome outcome) {
    boolean wasDown = breaker.isDown();
    onlyProbablyDown = outcome instanceof Outcome.ProbablyDown;
    if (outcome instanceof Outcome.Delivered) {
      breaker.delivered(recipient, isFirstTry);
      // The database's clock may run ahead, and a timer drops a negative time uncounted.
      latency.record(
          Collections.max(List.of(Duration.ZERO, Duration.between(committedAt, clock.instant()))));
      rate.count(clock.instant());
    } else if (outcome instanceof Outcome.ChannelDown down) {
      breaker.open(down.notBefore());
      countFailure("down", outcome);
    } else if (outcome instanceof Outcome.ProbablyDown) {
      breaker.refused(recipient, isFirstTry);
      countFailure(breaker.isDown() ? "down" : "deferred", outcome);
    } else if (outcome instanceof Outcome.Refused) {
      breaker.close();
      countFailure("parked", outcome);
      log.warn("Parked {} message {}: {}", channel, messageId, outcome.reply());
    } else {
      breaker.close();
      countFailure("deferred", outcome);
      if (isFirstTry) {
        log.info("Will retry {} message {}: {}", channel, messageId, outcome.reply());
      }
    }
    logChange(wasDown, outcome.reply());
  }

  private void logChange(boolean wasDown, String reply) {
    if (wasDown && !breaker.isDown()) {
      log.info("The channel {} is up again", channel);
    } else if (!wasDown && breaker.isDown()) {
      log.warn(
          "The channel {} is down; its messages wait, and it is tried again: {}", channel, reply);
    }
  }

  private void countFailure(String result, Outcome outcome) {
    lastFailure = new Failure(clock.instant(), outcome.reply());
    meters.counter("askwire.delivery.failures", "channel", channel, "result", result).increment();
  }
}
