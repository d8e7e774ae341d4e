package io.askwire.router.relay.sink;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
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

  /**
   * A message above this goes alone, so that if it closes the channel, no other's confirm is lost.
   */
  private static final int SURELY_FITS = 1 << 16;

  private final ConnectionFactory factory;
  private final AmqpTopology topology;
  private final Set<String> declared = new HashSet<>();
  private ConcurrentNavigableMap<Long, Unconfirmed> unconfirmed = new ConcurrentSkipListMap<>();
  private @Nullable Connection connection;
  private @Nullable Channel channel;
  private volatile long sizeLimit = Long.MAX_VALUE;
  private long largestConfirmed = SURELY_FITS;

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
    channel = connection.createChannel();
    channel.confirmSelect();
    channel.addConfirmListener(
        (tag, multiple) -> settle(waiting, tag, multiple, null),
        (tag, multiple) ->
            settle(waiting, tag, multiple, new IOException("a queue rejected the message")));
    // The broker returns an unroutable message before it confirms it.
    channel.addReturnListener(
        returned ->
            waiting.values().stream()
                .filter(
                    message ->
                        !message.confirm().isDone()
                            && message.id().equals(returned.getProperties().getMessageId()))
                .findFirst()
                .ifPresent(
                    message ->
                        message
                            .confirm()
                            .completeExceptionally(
                                new IOException(
                                    "no queue is bound to the exchange "
                                        + returned.getExchange()
                                        + " for the routing key '"
                                        + returned.getRoutingKey()
                                        + "'"))));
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
    if (size <= largestConfirmed) {
      return publish(event);
    }
    awaitConfirms();
    CompletableFuture<?> confirm = publish(event);
    awaitConfirms();
    largestConfirmed = size;
    return confirm;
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

  private void awaitConfirms() throws InterruptedException, TimeoutException {
    requireNonNull(channel).waitForConfirms(20_000);
  }

  private void declareOnce(String exchange) throws IOException {
    if (declared.add(exchange)) {
      topology.declare(requireNonNull(connection), exchange);
    }
  }

  private void closed(
      ConcurrentNavigableMap<Long, Unconfirmed> waiting, ShutdownSignalException signal) {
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
