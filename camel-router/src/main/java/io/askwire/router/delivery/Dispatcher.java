package io.askwire.router.delivery;

import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.support.Database;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
import io.askwire.router.support.Threads;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One channel's loop: settle what was sent, claim what there is room for, and wait for either to
 * change. It outlasts every edit of the channel, and so does its window.
 */
final class Dispatcher {
  private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
  private static final Duration SWEEP_EVERY = Duration.ofSeconds(1);

  private final String name;
  private final Database database;
  private final ChannelHealth health;
  private final Clock clock;
  private final Lanes lanes;
  private final StopSignal stop = new StopSignal();
  private final AtomicBoolean rowsArrived = new AtomicBoolean();

  /** Null while the channel has no route. */
  private volatile @Nullable ChannelSpec spec;

  // Both outlive a lost session, so that an outage of the database repeats no message.
  private final Set<Long> held = new HashSet<>();
  private final List<Result> unsettled = new ArrayList<>();

  Dispatcher(String name, Database database, ChannelHealth health, Clock clock) {
    this.name = name;
    this.database = database;
    this.health = health;
    this.clock = clock;
    lanes = new Lanes(Threads.named("send-" + name));
  }

  /** Sends through this route from now on, or through none. Completes when the old one is idle. */
  CompletableFuture<?> switchTo(@Nullable Channel channel) {
    spec = channel == null ? null : channel.spec();
    CompletableFuture<?> oldIsIdle = lanes.close();
    if (channel != null) {
      var sender =
          new TimedSender(new Attempt(channel, clock)::send, TimedSender.BUDGET, health, clock);
      lanes.open(channel.spec().ordered(), new SenderPool(sender, channel.spec().concurrency()));
    }
    return oldIsIdle;
  }

  void wake() {
    rowsArrived.set(true);
    lanes.nudge();
  }

  /** {@link #run} returns once the sends that are under way have ended and been settled. */
  void stop() {
    stop.raise();
    var unused = switchTo(null);
  }

  void run() {
    boolean reported = false;
    do {
      if (spec == null && held.isEmpty()) {
        continue;
      }
      try (Handle session = database.openLeased()) {
        reported = false;
        serve(session);
      } catch (RuntimeException | Error | InterruptedException e) {
        lanes.halt();
        if (!reported) {
          log.warn("The channel {} has lost the outbox and keeps trying: {}", name, Text.cause(e));
        }
        reported = true;
      }
    } while (stop.pause(SWEEP_EVERY));
  }

  private void serve(Handle session) throws InterruptedException {
    var queue = new ChannelQueue(session, name);
    var permit = new SendPermit(session, clock);
    long nextSweep = System.nanoTime();
    while (spec != null || !held.isEmpty()) {
      Duration wait = Duration.ofNanos(nextSweep - System.nanoTime());
      if (wait.isNegative()) {
        nextSweep = System.nanoTime() + SWEEP_EVERY.toNanos();
        sweep(queue, permit);
      }
      settle(queue, permit, permit.untilMore(held.size(), wait));
      ChannelSpec current = spec;
      if (current != null && permit.covers(current)) {
        claim(current, queue, permit, new Withholding(session));
      }
    }
  }

  private void sweep(ChannelQueue queue, SendPermit permit) {
    lanes.haltIfSlow();
    ChannelSpec current = spec;
    if (current != null && permit.tryToAcquire(current)) {
      queue.sweep(health.breaker::takeRetries);
    }
  }

  private void settle(ChannelQueue queue, SendPermit permit, Duration wait)
      throws InterruptedException {
    unsettled.addAll(lanes.drain(wait));
    if (unsettled.isEmpty()) {
      return;
    }
    queue.settle(unsettled);
    permit.count(unsettled);
    unsettled.forEach(result -> held.remove(result.claim().id()));
    unsettled.clear();
  }

  private void claim(
      ChannelSpec current, ChannelQueue queue, SendPermit permit, Withholding withholding) {
    if (rowsArrived.getAndSet(false)) {
      queue.rowsArrived();
    }
    for (int room; queue.hasMore() && (room = room(permit)) > 0; ) {
      // The oldest messages may be the very ones that the server does not like.
      List<Claim> claims =
          health.breaker.isDown() && !current.ordered()
              ? queue.claimNewest(held)
              : queue.claim(room, held, current.ordered());
      Map<Long, Result> withheld = withholding.of(claims, current.medium());
      for (Claim claim : claims) {
        held.add(claim.id());
        if (!withheld.containsKey(claim.id())) {
          health.breaker.messageTaken();
          lanes.add(claim);
        }
      }
      if (!withheld.isEmpty()) {
        unsettled.addAll(withheld.values());
        lanes.nudge();
      }
    }
  }

  private int room(SendPermit permit) {
    return Math.min(health.breaker.allowance(held.size()), permit.allowance(held.size()));
  }
}
