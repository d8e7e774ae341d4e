package io.askwire.router.delivery;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.askwire.router.outbox.Channel;
import io.askwire.router.support.Database;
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

  /** Delivers through these channels from now on. Completes when the earlier routes are idle. */
  public synchronized CompletableFuture<?> switchTo(List<Channel> channels) {
    Map<String, Channel> byName = Maps.uniqueIndex(channels, channel -> channel.spec().name());
    CompletableFuture<?>[] oldRoutes =
        running.entrySet().stream()
            .map(each -> each.getValue().dispatcher().switchTo(byName.get(each.getKey())))
            .toArray(CompletableFuture[]::new);
    byName.forEach((name, channel) -> running.computeIfAbsent(name, absent -> start(channel)));
    return CompletableFuture.allOf(oldRoutes);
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

  private Running start(Channel channel) {
    String name = channel.spec().name();
    var dispatcher = new Dispatcher(name, database, health(name), clock);
    var unused = dispatcher.switchTo(channel);
    return new Running(
        dispatcher,
        CompletableFuture.runAsync(
            dispatcher::run, task -> new Thread(task, "dispatch-" + name).start()));
  }

  private synchronized CompletableFuture<?> stopAll() {
    running.values().forEach(old -> old.dispatcher().stop());
    return CompletableFuture.allOf(
        running.values().stream().map(Running::ended).toArray(CompletableFuture[]::new));
  }
}
