package io.askwire.router.support;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds work that users have written, on the thread that does it. Java cannot end a thread, so
 * work that overruns is disowned: its owner is told and goes on without it, and the work stops at
 * its next {@link #check}.
 *
 * <p>Computing is measured in the thread's own CPU time, and all time in ticks that a frozen
 * process misses. So neither a busy machine nor a pause makes sound work overrun.
 */
public final class TimeLimit {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Set<TimeLimit> RUNNING = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<@Nullable TimeLimit> CURRENT = new ThreadLocal<>();

  static {
    var unused = Chore.start("time-limits", TICK, stop -> RUNNING.forEach(TimeLimit::tick));
  }

  /** How long work may compute, and how long it may take with its waiting. */
  public record Budget(Duration computing, Duration inAll) {}

  /** Which part of its budget the work has used up. */
  public record Overrun(boolean computing, Duration limit) {
    @Override
    public String toString() {
      return (computing ? "computed for more than " : "took more than ") + limit.toSeconds() + " s";
    }
  }

  private final Thread thread = Thread.currentThread();
  private final Budget budget;
  private final Consumer<Overrun> onOverrun;
  private long cpuAtLastTick = -1;
  private long computedNanos;
  private long elapsedNanos;
  private boolean counting = true;
  private volatile boolean overrun;

  private TimeLimit(Budget budget, Consumer<Overrun> onOverrun) {
    this.budget = budget;
    this.onOverrun = onOverrun;
  }

  /** Starts to time this thread. {@code onOverrun} is called on another, and must not wait. */
  public static TimeLimit start(Budget budget, Consumer<Overrun> onOverrun) {
    var limit = new TimeLimit(budget, onOverrun);
    CURRENT.set(limit);
    RUNNING.add(limit);
    return limit;
  }

  /** Throws if this thread's work has been disowned. */
  public static void check() {
    TimeLimit limit = CURRENT.get();
    if (limit != null && limit.overrun) {
      throw new CancellationException("out of time");
    }
  }

  /** Runs a part that has timeouts of its own. Work is never disowned in it, nor enters it then. */
  public static <T> T excluding(Supplier<T> part) {
    TimeLimit limit = CURRENT.get();
    if (limit == null) {
      return part.get();
    }
    limit.setCounting(false);
    try {
      check();
      return part.get();
    } finally {
      limit.setCounting(true);
    }
  }

  /** Forgives that much of the time used so far. */
  public synchronized void refund(Duration time) {
    computedNanos = Math.max(computedNanos - time.toNanos(), 0);
    elapsedNanos = Math.max(elapsedNanos - time.toNanos(), 0);
  }

  /** False if the work has been disowned, so that its result must be dropped. */
  public synchronized boolean end() {
    counting = false;
    RUNNING.remove(this);
    CURRENT.remove();
    return !overrun;
  }

  private synchronized void setCounting(boolean on) {
    counting = on;
  }

  private void tick() {
    charge().ifPresent(onOverrun);
  }

  private synchronized Optional<Overrun> charge() {
    long cpu = THREADS.getThreadCpuTime(thread.getId());
    long used = cpuAtLastTick < 0 ? 0 : cpu - cpuAtLastTick;
    cpuAtLastTick = cpu;
    if (!counting || overrun) {
      return Optional.empty();
    }
    computedNanos += used;
    elapsedNanos += TICK.toNanos();
    boolean computing = computedNanos >= budget.computing().toNanos();
    if (!computing && elapsedNanos < budget.inAll().toNanos()) {
      return Optional.empty();
    }
    overrun = true;
    thread.interrupt();
    return Optional.of(new Overrun(computing, computing ? budget.computing() : budget.inAll()));
  }
}
