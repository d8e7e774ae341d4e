package io.askwire.router.delivery;

import static java.util.Objects.requireNonNull;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The claimed messages on their way out. Messages in one lane go one after another, and lanes go
 * side by side; on an ordered channel a lane is a question. Lanes outlast an edit of the channel,
 * and so does their order.
 */
final class Lanes {
  /** Results are settled in sets: this many, or whatever came within the linger. */
  private static final int SET_SIZE = ChannelSpec.WINDOW * 3 / 8;

  private static final Duration LINGER = Duration.ofMillis(10);

  private final Executor threads;

  /** Each lane's messages that have not started. */
  private final Map<Long, Queue<Claim>> lanes = new HashMap<>();

  /** The lanes that have a message, and none under way. */
  private final Deque<Long> ready = new ArrayDeque<>();

  private final List<Result> results = new ArrayList<>();

  // What failed since the last drain: the outbox does not know yet, so it may hand out what must
  // wait.
  private final Set<Long> heldLanes = new HashSet<>();
  private boolean halted;
  private boolean nudged;
  private boolean ordered;
  private @Nullable SenderPool pool;
  private Set<Long> unstartedAtLastLook = Set.of();

  private record Send(long lane, Claim claim) {}

  Lanes(Executor threads) {
    this.threads = threads;
  }

  synchronized void open(boolean ordered, SenderPool pool) {
    this.ordered = ordered;
    this.pool = pool;
  }

  /** Starts no further send until it is opened. Completes when those under way have ended. */
  synchronized CompletableFuture<?> close() {
    halt();
    SenderPool old = pool;
    pool = null;
    return old == null ? CompletableFuture.completedFuture(null) : old.retire();
  }

  synchronized void add(Claim claim) {
    long key = ordered ? claim.notification().questionId() : claim.id();
    if (pool == null || halted || heldLanes.contains(key)) {
      results.add(new Result(claim, null));
      return;
    }
    if (lanes.putIfAbsent(key, new ArrayDeque<>()) == null) {
      ready.add(key);
    }
    lane(key).add(claim);
    startSender();
  }

  /** Hands back every message that has not started. */
  synchronized void halt() {
    halted = true;
    lanes.values().forEach(this::handBack);
    ready.forEach(lanes::remove);
    ready.clear();
    nudge();
  }

  /**
   * Halts if a message has not started since the last call. A pause, a mute or a deletion is seen
   * only when a message is claimed.
   */
  synchronized void haltIfSlow() {
    Set<Long> unstarted =
        lanes.values().stream().flatMap(Queue::stream).map(Claim::id).collect(Collectors.toSet());
    boolean slow = !Collections.disjoint(unstarted, unstartedAtLastLook);
    unstartedAtLastLook = unstarted;
    if (slow) {
      halt();
    }
  }

  /** Ends the wait in {@link #drain}. */
  synchronized void nudge() {
    nudged = true;
    notifyAll();
  }

  /** Waits for results or a nudge. The caller must settle the results before it adds a claim. */
  synchronized List<Result> drain(Duration timeout) throws InterruptedException {
    waitUntil(() -> nudged || !results.isEmpty(), timeout);
    waitUntil(() -> results.isEmpty() || isSetReady(), LINGER);
    List<Result> drained = List.copyOf(results);
    results.clear();
    heldLanes.clear();
    halted = false;
    nudged = false;
    return drained;
  }

  private void startSender() {
    SenderPool current = pool;
    if (current != null && !ready.isEmpty() && current.tryToJoin()) {
      threads.execute(() -> work(current));
    }
  }

  private void work(SenderPool own) {
    for (Send next = next(own); next != null; next = next(own)) {
      Send send = next;
      Optional<Outcome> outcome =
          own.sender.send(send.claim(), late -> finishWithoutThread(own, send, late));
      if (outcome.isEmpty()) {
        return;
      }
      finish(send, outcome.get());
    }
  }

  private synchronized @Nullable Send next(SenderPool own) {
    Long key = own.isRetired() ? null : ready.poll();
    if (key == null) {
      leave(own);
      return null;
    }
    return new Send(key, lane(key).remove());
  }

  private synchronized void finishWithoutThread(SenderPool own, Send send, Outcome outcome) {
    finish(send, outcome);
    leave(own);
  }

  private void leave(SenderPool own) {
    own.leave();
    startSender();
  }

  private synchronized void finish(Send send, Outcome outcome) {
    results.add(new Result(send.claim(), outcome instanceof Outcome.Busy ? null : outcome));
    if (outcome instanceof Outcome.ChannelDown || outcome instanceof Outcome.ProbablyDown) {
      halt();
    } else if (outcome instanceof Outcome.TryAgain || outcome instanceof Outcome.Busy) {
      heldLanes.add(send.lane());
      handBack(lane(send.lane()));
    }
    if (lane(send.lane()).isEmpty()) {
      lanes.remove(send.lane());
    } else {
      ready.addFirst(send.lane());
    }
    if (results.size() == 1 || isSetReady() || !(outcome instanceof Outcome.Delivered)) {
      notifyAll();
    }
  }

  private Queue<Claim> lane(long key) {
    return requireNonNull(lanes.get(key));
  }

  private void handBack(Queue<Claim> lane) {
    lane.forEach(claim -> results.add(new Result(claim, null)));
    lane.clear();
  }

  private boolean isSetReady() {
    return results.size() >= SET_SIZE || lanes.isEmpty();
  }

  private void waitUntil(BooleanSupplier condition, Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (long left = timeout.toNanos();
        left > 0 && !condition.getAsBoolean();
        left = deadline - System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }
}
