package io.askwire.router.delivery;

import static io.askwire.router.delivery.Claims.claim;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.FakeClock;
import io.askwire.router.support.TimeLimit;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class TimedSenderTest {
  private static final TimeLimit.Budget SHORT =
      new TimeLimit.Budget(Duration.ofMillis(50), Duration.ofMillis(200));
  private static final Outcome QUOTA = new Outcome.ProbablyDown("550 5.4.5 Daily limit");

  private final FakeClock clock = new FakeClock();
  private final ChannelHealth health = new ChannelHealth("mail", clock, new SimpleMeterRegistry());
  private final BlockingQueue<Outcome> overruns = new LinkedBlockingQueue<>();

  @Test
  void anErrorIsAnOutcome() {
    var sender =
        sender(
            TimedSender.BUDGET,
            message -> {
              throw new NoClassDefFoundError("a/Library");
            });

    assertThat(sender.send(claim(1, 1), overruns::add))
        .contains(new Outcome.TryAgain("java.lang.NoClassDefFoundError: a/Library"));
  }

  @Test
  void aSendThatComputesWithoutEndIsParked() throws InterruptedException {
    var sender =
        sender(
            new TimeLimit.Budget(SHORT.computing(), Duration.ofMinutes(1)),
            message -> {
              while (true) {
                TimeLimit.check();
              }
            });

    new Thread(() -> sender.send(claim(1, 1), overruns::add)).start();

    assertThat(overruns.take()).isInstanceOf(Outcome.Refused.class);
  }

  @Test
  void sendsThatHangAreTriedAgainUntilTheyHoldAWindowOfThreads() throws InterruptedException {
    var released = new Semaphore(0);
    var sender =
        sender(
            SHORT,
            message -> {
              released.acquireUninterruptibly();
              return new Outcome.Delivered("late");
            });
    for (int sends = 0; sends < ChannelSpec.WINDOW; sends++) {
      new Thread(() -> sender.send(claim(1, 1), overruns::add)).start();
    }
    for (int sends = 0; sends < ChannelSpec.WINDOW; sends++) {
      assertThat(overruns.take()).isInstanceOf(Outcome.TryAgain.class);
    }

    assertThat(sender.send(claim(2, 2), overruns::add))
        .containsInstanceOf(Outcome.ChannelDown.class);
    released.release(ChannelSpec.WINDOW);
  }

  @Test
  void aQuotaParksNothingHoweverLongItLasts() {
    Claim old = claim(1, 1, "a@example.com", clock.instant());
    health.record(claim(2, 2), QUOTA);
    clock.advance(Duration.ofDays(3));
    health.record(claim(3, 3), new Outcome.Delivered("250"));

    assertThat(sender(TimedSender.BUDGET, message -> QUOTA).send(old, overruns::add))
        .contains(QUOTA);
  }

  @Test
  void aMailThatIsRefusedForADayWhileOthersGoIsParked() {
    Claim old = claim(1, 1, "a@example.com", clock.instant());
    health.record(claim(3, 3), new Outcome.Delivered("250"));
    clock.advance(Duration.ofHours(25));
    health.record(claim(2, 2), new Outcome.Delivered("250"));

    assertThat(sender(TimedSender.BUDGET, message -> QUOTA).send(old, overruns::add))
        .containsInstanceOf(Outcome.Refused.class);
  }

  private TimedSender sender(TimeLimit.Budget budget, Function<Notification, Outcome> attempt) {
    return new TimedSender(attempt, budget, health, clock);
  }
}
