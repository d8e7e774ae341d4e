package io.askwire.router.delivery;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.askwire.router.following.Mutes;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Database;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One channel's loop: settle what was sent, claim what there is room for, and wait for either to
 * change.
 */
final class Dispatcher {
  private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
  private static final Duration SWEEP_EVERY = Duration.ofSeconds(1);

  private final ChannelSpec spec;
  private final Database database;
  private final ChannelHealth health;
  private final ExecutorService senders;
  private final Lanes lanes;
  private final StopSignal stop = new StopSignal();
  private final AtomicBoolean rowsArrived = new AtomicBoolean();

  // Both outlive a lost session, so that an outage of the database repeats no message.
  private final Set<Long> held = new HashSet<>();
  private final List<Result> unsettled = new ArrayList<>();

  Dispatcher(
      ChannelSpec spec, Database database, ChannelHealth health, Function<Claim, Outcome> send) {
    this.spec = spec;
    this.database = database;
    this.health = health;
    senders =
        Executors.newFixedThreadPool(
            spec.concurrency(),
            new ThreadFactoryBuilder()
                .setNameFormat("send-" + spec.name() + "-%d")
                .setDaemon(true)
                .build());
    lanes = new Lanes(spec.ordered(), senders, send);
  }

  void wake() {
    rowsArrived.set(true);
    lanes.nudge();
  }

  /** {@link #run} returns once the sends that are under way have ended and been settled. */
  void stop() {
    stop.raise();
    lanes.nudge();
  }

  void run() {
    boolean reported = false;
    do {
      try (Handle session = database.openLeased()) {
        reported = false;
        serve(new ChannelQueue(session, spec), new Mutes(session));
      } catch (RuntimeException | InterruptedException e) {
        lanes.halt();
        if (!reported) {
          log.warn(
              "The channel {} has lost the outbox and keeps trying: {}",
              spec.name(),
              Text.cause(e));
        }
        reported = true;
      }
    } while (stop.pause(SWEEP_EVERY));
    senders.shutdown();
  }

  private void serve(ChannelQueue queue, Mutes mutes) throws InterruptedException {
    boolean maySend = false;
    long nextSweep = System.nanoTime();
    while (!stop.isRaised()) {
      settle(queue, Duration.ofNanos(nextSweep - System.nanoTime()));
      if (System.nanoTime() - nextSweep >= 0) {
        nextSweep = System.nanoTime() + SWEEP_EVERY.toNanos();
        maySend = maySend || queue.tryToSend();
        if (maySend) {
          queue.sweep();
        }
      }
      if (maySend) {
        claim(queue, mutes);
      }
    }
    lanes.halt();
    while (!held.isEmpty()) {
      settle(queue, SWEEP_EVERY);
    }
  }

  private void settle(ChannelQueue queue, Duration wait) throws InterruptedException {
    unsettled.addAll(lanes.drain(wait));
    if (unsettled.isEmpty()) {
      return;
    }
    queue.settle(unsettled);
    unsettled.forEach(result -> held.remove(result.claim().id()));
    unsettled.clear();
  }

  private void claim(ChannelQueue queue, Mutes mutes) {
    if (rowsArrived.getAndSet(false)) {
      queue.rowsArrived();
    }
    for (int room; queue.mayYield() && (room = health.allowance(held.size())) > 0; ) {
      List<Claim> claims = queue.claim(room, held);
      var reasons =
          mutes.reasonsToWithhold(
              claims.stream().flatMap(claim -> claim.addressee().stream()).toList());
      for (Claim claim : claims) {
        held.add(claim.id());
        claim
            .addressee()
            .map(reasons::get)
            .ifPresentOrElse(reason -> withhold(claim, reason), () -> lanes.add(claim));
      }
    }
  }

  private void withhold(Claim claim, String reason) {
    unsettled.add(new Result(claim, new Outcome.Withheld(reason)));
    lanes.nudge();
  }
}
