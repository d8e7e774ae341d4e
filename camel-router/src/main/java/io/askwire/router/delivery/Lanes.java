package io.askwire.router.delivery;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The claimed messages on their way out. Messages in one lane go one after another, and lanes go
 * side by side; on an ordered channel a lane is a question.
 */
final class Lanes {
  /** Results are settled in sets: this many, or whatever came within the linger. */
  private static final int SET_SIZE = ChannelSpec.WINDOW * 3 / 8;

  private static final Duration LINGER = Duration.ofMillis(10);

  private final boolean ordered;
  private final Executor senders;
  private final Function<Claim, Outcome> send;
  private final Map<Long, Queue<Claim>> lanes = new HashMap<>();
  private final List<Result> results = new ArrayList<>();

  // What failed since the last drain: the outbox does not know yet, so it may hand out what must
  // wait.
  private final Set<Long> heldLanes = new HashSet<>();
  private boolean halted;

  private boolean nudged;

  Lanes(boolean ordered, Executor senders, Function<Claim, Outcome> send) {
    this.ordered = ordered;
    this.senders = senders;
    this.send = send;
  }

  synchronized void add(Claim claim) {
    long key = ordered ? claim.notification().questionId() : claim.id();
    Queue<Claim> lane = lanes.get(key);
    if (halted || heldLanes.contains(key)) {
      results.add(new Result(claim, null));
    } else if (lane != null) {
      lane.add(claim);
    } else {
      Queue<Claim> opened = new ArrayDeque<>(List.of(claim));
      lanes.put(key, opened);
      senders.execute(() -> run(key, opened));
    }
  }

  /** Hands back every message that has not started. */
  synchronized void halt() {
    halted = true;
    lanes.values().forEach(this::handBack);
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

  private void run(long key, Queue<Claim> lane) {
    for (Claim claim = next(key, lane); claim != null; claim = next(key, lane)) {
      finish(key, lane, new Result(claim, send.apply(claim)));
    }
  }

  private synchronized @Nullable Claim next(long key, Queue<Claim> lane) {
    Claim claim = lane.poll();
    if (claim == null) {
      lanes.remove(key);
      if (results.size() == 1 || isSetReady()) {
        notifyAll();
      }
    }
    return claim;
  }

  private synchronized void finish(long key, Queue<Claim> lane, Result result) {
    results.add(result);
    if (result.outcome() instanceof Outcome.ChannelDown) {
      halt();
    } else if (result.outcome() instanceof Outcome.TryAgain) {
      heldLanes.add(key);
      handBack(lane);
    }
    if (results.size() == 1 || isSetReady() || !(result.outcome() instanceof Outcome.Delivered)) {
      notifyAll();
    }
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
