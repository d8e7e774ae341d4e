package io.askwire.router.relay;

import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.relay.sink.Event;
import io.askwire.router.relay.sink.Rejected;
import io.askwire.router.relay.sink.Sink;
import io.askwire.router.support.Backoff;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The events that the sink has not confirmed. After a failure it reconnects and sends those alone
 * again, in order.
 */
final class Outstanding {
  private static final Backoff RETRY = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
  private static final Duration CONFIRM_TIMEOUT = Duration.ofSeconds(25);
  private static final Duration SLOW = Duration.ofSeconds(5);

  /** Events are handed over in bursts, which a client writes, and a broker answers, together. */
  private static final int BURST_BYTES = 256 << 10;

  private record Sent(Event event, CompletableFuture<?> confirm) {
    boolean isConfirmed() {
      return confirm.isDone() && !confirm.isCompletedExceptionally();
    }
  }

  private final Sink sink;
  private final ChannelHealth health;
  private final StopSignal stop;
  private final List<Event> burst = new ArrayList<>();
  private long burstBytes;
  private Deque<Sent> sent = new ArrayDeque<>();
  private long sentBytes;
  private boolean open;

  /**
   * Set when the sink could not even be handed an event; nothing more is tried until it is
   * reopened.
   */
  private @Nullable Exception broken;

  Outstanding(Sink sink, ChannelHealth health, StopSignal stop) {
    this.sink = sink;
    this.health = health;
    this.stop = stop;
  }

  void startOver() {
    burst.clear();
    burstBytes = 0;
    sent.clear();
    sentBytes = 0;
    disconnect();
    connectWhileIdle();
  }

  /** So that consumers find what the sink creates, and the console is right, before any event. */
  void connectWhileIdle() {
    if (open) {
      return;
    }
    try {
      connect();
      health.recordUp();
    } catch (Exception e) {
      disconnect();
      health.record("", Instant.EPOCH, new Outcome.ChannelDown(Text.cause(e)));
    }
  }

  void send(Event event) {
    burst.add(event);
    burstBytes += event.size();
    if (burstBytes >= BURST_BYTES) {
      handOverBurst();
      forgetConfirmed();
    }
  }

  /** The size of what is not known to be confirmed. */
  long bytes() {
    return burstBytes + sentBytes;
  }

  private void forgetConfirmed() {
    while (!sent.isEmpty() && sent.element().isConfirmed()) {
      Event event = sent.remove().event();
      sentBytes -= event.size();
      health.record(event.id(), event.committedAt(), new Outcome.Delivered(""));
    }
  }

  private void handOverBurst() {
    burst.forEach(this::handOver);
    burst.clear();
    burstBytes = 0;
  }

  private void handOver(Event event) {
    CompletableFuture<?> confirm;
    try {
      if (broken != null) {
        throw broken;
      }
      connect();
      confirm = sink.send(event);
    } catch (Exception e) {
      broken = e;
      confirm = CompletableFuture.failedFuture(e);
    }
    sent.add(new Sent(event, confirm));
    sentBytes += event.size();
  }

  /** Returns when each event is confirmed or has been handed to {@code park}. */
  void awaitAll(BiConsumer<Event, String> park) {
    handOverBurst();
    for (int failures = 1; !sent.isEmpty(); failures++) {
      List<Event> unconfirmed = awaitRound(park);
      if (!unconfirmed.isEmpty()) {
        disconnect();
        if (!stop.pause(RETRY.after(failures))) {
          throw new CancellationException("stopped while the sink is down");
        }
        unconfirmed.forEach(this::handOver);
      }
    }
  }

  private List<Event> awaitRound(BiConsumer<Event, String> park) {
    Deque<Sent> round = sent;
    sent = new ArrayDeque<>();
    sentBytes = 0;
    try {
      if (open) {
        sink.flush();
      }
    } catch (Exception e) {
      round.forEach(each -> each.confirm().completeExceptionally(e));
    }
    long deadline = System.nanoTime() + CONFIRM_TIMEOUT.toNanos();
    // Confirms mostly come in order, so after the last there is no waking up for each.
    var unused = outcomeOf(round.getLast().confirm(), deadline);
    List<Event> unconfirmed = new ArrayList<>();
    for (Sent each : round) {
      Outcome outcome = outcomeOf(each.confirm(), deadline);
      if (outcome instanceof Outcome.Refused) {
        park.accept(each.event(), outcome.reply());
      }
      // One report of an outage is enough for the round.
      if (!(outcome instanceof Outcome.ChannelDown) || unconfirmed.isEmpty()) {
        health.record(each.event().id(), each.event().committedAt(), outcome);
      }
      if (outcome instanceof Outcome.ChannelDown) {
        unconfirmed.add(each.event());
      }
    }
    return unconfirmed;
  }

  private Outcome outcomeOf(CompletableFuture<?> confirm, long deadline) {
    while (true) {
      try {
        confirm.get(
            sink.retriesByItself()
                ? SLOW.toNanos()
                : Math.min(SLOW.toNanos(), deadline - System.nanoTime()),
            TimeUnit.NANOSECONDS);
        return new Outcome.Delivered("");
      } catch (ExecutionException | CancellationException | InterruptedException e) {
        return e.getCause() instanceof Rejected
            ? new Outcome.Refused(Text.cause(e))
            : new Outcome.ChannelDown(Text.cause(e));
      } catch (TimeoutException e) {
        var silent =
            new Outcome.ChannelDown("the sink has not confirmed in " + SLOW.toSeconds() + " s");
        if (stop.isRaised()) {
          throw new CancellationException("stopped while the sink is silent");
        }
        if (!sink.retriesByItself() && System.nanoTime() - deadline >= 0) {
          return silent;
        }
        health.record("", Instant.EPOCH, silent);
      }
    }
  }

  private void connect() throws Exception {
    if (!open) {
      sink.open();
      open = true;
    }
  }

  private void disconnect() {
    sink.close();
    open = false;
    broken = null;
  }
}
