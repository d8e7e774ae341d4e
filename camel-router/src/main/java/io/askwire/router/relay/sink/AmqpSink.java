package io.askwire.router.relay.sink;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import io.askwire.router.support.AmqpConnections;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** RabbitMQ over AMQP 0-9-1: persistent, mandatory, with pipelined confirms. */
final class AmqpSink implements Sink {
  private static final int PERSISTENT = 2;

  /** The broker tells its limit only by closing the channel on a message above it. */
  private static final Pattern SIZE_LIMIT =
      Pattern.compile("larger than (?:configured )?max size (\\d+)");

  private static final int SURELY_FITS = 1 << 16;

  private final ConnectionFactory factory;
  private final AmqpTopology topology;
  private final Set<String> declared = new HashSet<>();
  private ConcurrentNavigableMap<Long, Unconfirmed> unconfirmed = new ConcurrentSkipListMap<>();
  private @Nullable Connection connection;
  private @Nullable Channel channel;
  private volatile long sizeLimit = Long.MAX_VALUE;
  private volatile int largestConfirmed = SURELY_FITS;
  private volatile boolean blocked;

  private record Unconfirmed(String id, CompletableFuture<Void> confirm) {}

  AmqpSink(SinkAddress address) {
    topology = AmqpTopology.of(address);
    factory = AmqpConnections.factory("--to", address.uri());
  }

  @Override
  public void open() throws IOException, TimeoutException {
    var waiting = new ConcurrentSkipListMap<Long, Unconfirmed>();
    unconfirmed = waiting;
    declared.clear();
    connection = factory.newConnection("askwire-relay");
    blocked = false;
    connection.addBlockedListener(reason -> blocked = true, () -> blocked = false);
    channel = connection.createChannel();
    channel.confirmSelect();
    channel.addConfirmListener(
        (tag, multiple) -> settle(waiting, tag, multiple, null),
        (tag, multiple) ->
            settle(waiting, tag, multiple, new IOException("a queue rejected the message")));
    // The broker returns an unroutable message before it confirms it.
    channel.addReturnListener(message -> returned(waiting, message));
    channel.addShutdownListener(signal -> closed(waiting, signal));
    if (topology.fixedExchange().isPresent()) {
      declareOnce(topology.fixedExchange().get());
    }
  }

  @Override
  public CompletableFuture<?> send(Event event) throws Exception {
    int size = event.requiredBody().length;
    if (size > sizeLimit) {
      return CompletableFuture.failedFuture(Rejected.tooLarge(event, sizeLimit));
    }
    CompletableFuture<?> confirm = publish(event);
    return size > largestConfirmed ? confirm.thenRun(() -> largestConfirmed = size) : confirm;
  }

  /**
   * A message of untried size may close the channel, which would lose the others' confirms. A
   * broker that is short of memory or disk stops reading, and a write to it would hang unreported.
   */
  @Override
  public boolean goesAlone(Event event) {
    return blocked || event.requiredBody().length > largestConfirmed;
  }

  /** A slow broker still stores what it was sent, and heartbeats find a dead one. */
  @Override
  public boolean retriesByItself() {
    return true;
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.abort(1000);
    }
  }

  private CompletableFuture<?> publish(Event event) throws IOException {
    String exchange = topology.exchangeFor(event);
    declareOnce(exchange);
    Map<String, Object> headers = new HashMap<>(event.headers());
    headers.put("askwire-destination", event.destination());
    var properties =
        new AMQP.BasicProperties.Builder()
            .deliveryMode(PERSISTENT)
            .contentType("application/json")
            .messageId(event.id())
            .headers(headers)
            .build();
    var confirm = new CompletableFuture<Void>();
    unconfirmed.put(
        requireNonNull(channel).getNextPublishSeqNo(), new Unconfirmed(event.id(), confirm));
    channel.basicPublish(exchange, topology.routingKey(), true, properties, event.requiredBody());
    return confirm;
  }

  private void declareOnce(String exchange) throws IOException {
    if (declared.add(exchange)) {
      topology.declare(requireNonNull(connection), exchange);
    }
  }

  private static void returned(Map<Long, Unconfirmed> waiting, Return returned) {
    var unroutable =
        new IOException(
            "no queue is bound to the exchange %s for the routing key '%s'"
                .formatted(returned.getExchange(), returned.getRoutingKey()));
    waiting.values().stream()
        .filter(message -> message.id().equals(returned.getProperties().getMessageId()))
        .findFirst()
        .ifPresent(message -> message.confirm().completeExceptionally(unroutable));
  }

  private void closed(
      ConcurrentNavigableMap<Long, Unconfirmed> waiting, ShutdownSignalException signal) {
    if (signal.isHardError() && !signal.isInitiatedByApplication()) {
      sizeLimit = Long.MAX_VALUE; // The broker may come back with another.
    }
    SIZE_LIMIT
        .matcher(String.valueOf(signal.getReason()))
        .results()
        .forEach(limit -> sizeLimit = Long.parseLong(limit.group(1)));
    settle(waiting, Long.MAX_VALUE, true, signal);
  }

  private static void settle(
      ConcurrentNavigableMap<Long, Unconfirmed> waiting,
      long tag,
      boolean multiple,
      @Nullable Exception failure) {
    var settled = waiting.subMap(multiple ? 0 : tag, true, tag, true);
    for (Unconfirmed message : settled.values()) {
      var unused =
          failure == null
              ? message.confirm().complete(null)
              : message.confirm().completeExceptionally(failure);
    }
    settled.clear();
  }
}
