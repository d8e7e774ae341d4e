package io.askwire.router.delivery;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Text;
import io.askwire.router.support.TimeLimit;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Holds each attempt to its time, gives up on what has failed for a day, and reports the outcome.
 */
final class TimedSender implements Sender {
  static final TimeLimit.Budget BUDGET =
      new TimeLimit.Budget(Duration.ofSeconds(2), Duration.ofSeconds(30));
  private static final Duration GIVE_UP_AFTER = Duration.ofDays(1);

  private final Function<Notification, Outcome> attempt;
  private final TimeLimit.Budget budget;
  private final ChannelHealth health;
  private final InstantSource clock;

  /** Sends that have overrun and still have not ended. Each keeps a thread. */
  private final AtomicInteger hanging = new AtomicInteger();

  TimedSender(
      Function<Notification, Outcome> attempt,
      TimeLimit.Budget budget,
      ChannelHealth health,
      InstantSource clock) {
    this.attempt = attempt;
    this.budget = budget;
    this.health = health;
    this.clock = clock;
  }

  @Override
  public Optional<Outcome> send(Claim claim, Consumer<Outcome> onOverrun) {
    if (hanging.get() >= ChannelSpec.WINDOW) {
      return Optional.of(
          report(
              claim,
              new Outcome.ChannelDown(
                  hanging
                      + " sends hang in the channel's route; mend the step that does not end")));
    }
    TimeLimit limit =
        TimeLimit.start(
            budget,
            overrun -> {
              hanging.incrementAndGet();
              onOverrun.accept(report(claim, outcomeOf(overrun)));
            });
    Outcome outcome;
    try {
      outcome = attempt.apply(claim.notification());
    } catch (Throwable e) {
      outcome = new Outcome.TryAgain(Text.cause(e));
    }
    if (limit.end()) {
      return Optional.of(outcome instanceof Outcome.Busy ? outcome : report(claim, outcome));
    }
    hanging.decrementAndGet();
    return Optional.empty();
  }

  /** The same message would make the same steps compute as long again. */
  private static Outcome outcomeOf(TimeLimit.Overrun overrun) {
    String reply = "the channel's route " + overrun;
    return overrun.computing() ? new Outcome.Refused(reply) : new Outcome.TryAgain(reply);
  }

  private Outcome report(Claim claim, Outcome outcome) {
    Outcome last =
        isHopeless(claim, outcome)
            ? new Outcome.Refused("still failing after a day: " + outcome.reply())
            : outcome;
    Outcome shown = last.withReply(Text::forOperator);
    health.record(claim, shown);
    return shown;
  }

  private boolean isHopeless(Claim claim, Outcome outcome) {
    Instant failingSince = claim.failingSince();
    return failingSince != null
        && failingSince.plus(GIVE_UP_AFTER).isBefore(clock.instant())
        && (outcome instanceof Outcome.TryAgain
            || (outcome instanceof Outcome.ProbablyDown && health.breaker.worksForOthers()));
  }
}
