package io.askwire.router.delivery;

import com.google.common.util.concurrent.Uninterruptibles;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.support.Database;
import io.askwire.router.support.Text;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a dispatcher for each configured channel, so that no channel waits for another. */
public final class Deliveries implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Deliveries.class);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);

  private static final int LONGEST_REPLY = 500;

  private final Database database;
  private final Clock clock;
  private final MeterRegistry meters;
  private final Map<String, ChannelHealth> health = new ConcurrentHashMap<>();
  private final Map<String, Running> running = new ConcurrentHashMap<>();

  private record Running(Dispatcher dispatcher, CompletableFuture<?> ended) {}

  public Deliveries(Database database, Clock clock, MeterRegistry meters) {
    this.database = database;
    this.clock = clock;
    this.meters = meters;
  }

  /**
   * Delivers through these channels from now on.
   *
   * @return completes when the earlier channels' routes are no longer in use
   */
  public synchronized CompletableFuture<?> switchTo(List<Channel> channels) {
    running.values().forEach(old -> old.dispatcher().stop());
    var oldEnded =
        CompletableFuture.allOf(
            running.values().stream().map(Running::ended).toArray(CompletableFuture[]::new));
    channels.forEach(this::start);
    return oldEnded;
  }

  public void wake(String channel) {
    Running current = running.get(channel);
    if (current != null) {
      current.dispatcher().wake();
    }
  }

  @Override
  public void close() throws ExecutionException {
    try {
      Uninterruptibles.getUninterruptibly(switchTo(List.of()), STOP_TIMEOUT);
    } catch (TimeoutException e) {
      log.warn(
          "A server has not answered in {} s; what it was sent will be sent again",
          STOP_TIMEOUT.toSeconds());
    }
  }

  /**
   * A channel's new dispatcher starts when its old one has ended, which keeps the order and the
   * window.
   */
  private void start(Channel channel) {
    String name = channel.spec().name();
    ChannelHealth channelHealth =
        health.computeIfAbsent(name, key -> new ChannelHealth(name, clock, meters));
    var attempt = new Attempt(channel, clock);
    var dispatcher =
        new Dispatcher(
            channel.spec(),
            database,
            channelHealth,
            claim -> {
              Outcome outcome =
                  attempt
                      .send(claim)
                      .withReply(reply -> Text.cut(Text.oneLine(reply), LONGEST_REPLY));
              channelHealth.record(claim, outcome);
              return outcome;
            });
    Running old = running.get(name);
    CompletableFuture<?> previous =
        old == null ? CompletableFuture.completedFuture(null) : old.ended();
    running.put(
        name,
        new Running(
            dispatcher,
            previous.thenRunAsync(
                dispatcher::run, task -> new Thread(task, "dispatch-" + name).start())));
  }
}
