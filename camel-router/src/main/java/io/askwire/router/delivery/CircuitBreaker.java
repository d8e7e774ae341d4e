package io.askwire.router.delivery;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.support.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a channel is down, and what may be tried meanwhile: one message at a time, ever less
 * often. Retries have a pace of their own, and a recipient counts once, so whoever is refused again
 * and again does not make the others wait.
 */
final class CircuitBreaker {
  private static final Backoff PROBE = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(8));

  /** Bounds how far retries can get ahead of new messages. */
  private static final int RETRIES_AT_ONCE = 2000;

  private static final Duration RECENT = Duration.ofMinutes(1);
  private static final Duration PROOF_OF_HEALTH = Duration.ofHours(1);

  private final InstantSource clock;

  /** The recipients whose last message was refused. */
  private final Set<String> suspects =
      Collections.newSetFromMap(
          CacheBuilder.newBuilder().maximumSize(10_000).<String, Boolean>build().asMap());

  private int failedProbes;
  private int failedRetries;
  private int refusalsInARow;
  private Instant notBefore = Instant.EPOCH;
  private Instant nextRetryAt = Instant.EPOCH;
  private Instant lastDelivery = Instant.EPOCH;

  /** Until then no second probe is sent while the first is out. */
  private Instant probeOverdueAt = Instant.EPOCH;

  /** Since when every recipient but the suspects has been served at the first try. */
  private @Nullable Instant healthySince;

  CircuitBreaker(InstantSource clock) {
    this.clock = clock;
  }

  synchronized boolean isDown() {
    return failedProbes + failedRetries > 0;
  }

  /** How many more messages may be taken when that many are out already. */
  synchronized int allowance(int out) {
    Instant now = clock.instant();
    if (now.isBefore(notBefore) || (out > 0 && now.isBefore(probeOverdueAt))) {
      return 0;
    }
    return Math.min(ChannelSpec.WINDOW - out, isDown() ? 1 : ChannelSpec.WINDOW);
  }

  synchronized void messageTaken() {
    if (isDown()) {
      probeOverdueAt = clock.instant().plus(PROBE.longest());
    }
  }

  /** How many of the retries that are due may go back in line now. */
  synchronized int takeRetries() {
    if (!isDown()) {
      return RETRIES_AT_ONCE;
    }
    if (clock.instant().isBefore(nextRetryAt)) {
      return 0;
    }
    nextRetryAt = clock.instant().plus(PROBE.after(failedProbes + failedRetries));
    return 1;
  }

  /** The server has dealt with a message on its merits. */
  synchronized void close() {
    failedProbes = 0;
    failedRetries = 0;
    refusalsInARow = 0;
    probeOverdueAt = Instant.EPOCH;
  }

  synchronized void delivered(String recipient, boolean atFirstTry) {
    close();
    suspects.remove(recipient);
    lastDelivery = clock.instant();
    healthySince = atFirstTry ? requireNonNullElse(healthySince, lastDelivery) : null;
  }

  /** No message can get through, and none is tried before that time. */
  synchronized void open(Instant until) {
    backOffFurther();
    notBefore = Comparators.max(notBefore, until);
  }

  /** A refusal that may be the channel's or this recipient's. */
  synchronized void refused(String recipient, boolean atFirstTry) {
    probeOverdueAt = Instant.EPOCH;
    refusalsInARow++;
    boolean othersGetThrough =
        !isDown()
            && refusalsInARow <= ChannelSpec.WINDOW
            && lastDelivery.plus(RECENT).isAfter(clock.instant());
    if (suspects.add(recipient)) {
      backOffFurther();
    } else if (!othersGetThrough) {
      failedRetries++;
      if (atFirstTry || refusalsInARow > ChannelSpec.WINDOW) {
        pause();
      }
    }
  }

  /** True if others have been served for an hour on end, so that a refusal is no quota. */
  synchronized boolean worksForOthers() {
    return healthySince != null && lastDelivery.isAfter(healthySince.plus(PROOF_OF_HEALTH));
  }

  private void backOffFurther() {
    healthySince = null;
    probeOverdueAt = Instant.EPOCH;
    // Sends that were under way when the channel went down fail together, and count once.
    if (!clock.instant().isBefore(notBefore) || !isDown()) {
      failedProbes++;
      pause();
    }
  }

  private void pause() {
    notBefore = Comparators.max(notBefore, clock.instant().plus(PROBE.after(failedProbes)));
  }
}
