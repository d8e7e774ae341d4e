package io.askwire.router.delivery;

import com.google.common.util.concurrent.Uninterruptibles;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.Notification;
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
   * Delivers through these channels from now on, and says when the earlier ones' routes are out of
   * use.
   */
  public synchronized void switchTo(List<Channel> channels, Runnable whenOldAreIdle) {
    var unused = stopAll().thenRun(whenOldAreIdle);
    channels.forEach(this::start);
  }

  public ChannelHealth health(String channel) {
    return health.computeIfAbsent(channel, name -> new ChannelHealth(name, clock, meters));
  }

  public void wake(String channel) {
    Running current = running.get(channel);
    if (current != null) {
      current.dispatcher().wake();
    }
  }

  @Override
  public void close() {
    try {
      Uninterruptibles.getUninterruptibly(stopAll(), STOP_TIMEOUT);
    } catch (TimeoutException | ExecutionException e) {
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
    ChannelHealth channelHealth = health(name);
    var attempt = new Attempt(channel, clock);
    var dispatcher =
        new Dispatcher(
            channel.spec(),
            database,
            channelHealth,
            claim -> {
              Outcome outcome = attempt.send(claim).withReply(Text::forOperator);
              Notification message = claim.notification();
              channelHealth.record(
                  message.messageId(),
                  message.committedAt(),
                  claim.failingSince() == null,
                  outcome);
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

  private synchronized CompletableFuture<?> stopAll() {
    running.values().forEach(old -> old.dispatcher().stop());
    return CompletableFuture.allOf(
        running.values().stream().map(Running::ended).toArray(CompletableFuture[]::new));
  }
}
