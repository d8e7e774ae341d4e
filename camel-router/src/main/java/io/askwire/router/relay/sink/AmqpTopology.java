package io.askwire.router.relay.sink;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import io.askwire.router.support.StartupFault;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Where the AMQP sink's events go. What is missing is declared; what exists is left as it is. */
record AmqpTopology(
    Optional<String> fixedExchange,
    String exchangeType,
    String routingKey,
    Optional<String> queue,
    Optional<String> queueType) {
  private interface Declaration {
    void on(Channel channel) throws IOException;
  }

  static AmqpTopology of(SinkAddress address) {
    address.allowOnly("exchange|exchangeType|routingKey|queue|queueType");
    String exchangeType = address.option("exchangeType").orElse("topic");
    if (!exchangeType.matches("direct|topic|fanout")
        || !address.option("queueType").orElse("classic").matches("classic|quorum|stream")) {
      throw new StartupFault(
          "exchangeType is direct, topic or fanout, and queueType is classic, quorum or stream");
    }
    return new AmqpTopology(
        address.option("exchange"),
        exchangeType,
        address.option("routingKey").orElse(""),
        address.option("queue"),
        address.option("queueType"));
  }

  String exchangeFor(Event event) {
    return fixedExchange.orElse(event.destination());
  }

  void declare(Connection connection, String exchange) throws IOException {
    ifMissing(
        connection,
        channel -> channel.exchangeDeclarePassive(exchange),
        channel -> channel.exchangeDeclare(exchange, exchangeType, true));
    if (queue.isPresent() || queueType.isPresent()) {
      String name = queue.orElse(exchange);
      ifMissing(
          connection,
          channel -> channel.queueDeclarePassive(name),
          channel ->
              channel.queueDeclare(
                  name, true, false, false, Map.of("x-queue-type", queueType.orElse("classic"))));
      run(connection, channel -> channel.queueBind(name, exchange, routingKey));
    }
  }

  private static void ifMissing(Connection connection, Declaration probe, Declaration declaration)
      throws IOException {
    try {
      run(connection, probe);
    } catch (IOException e) {
      if (!(e.getCause() instanceof ShutdownSignalException signal
          && signal.getReason() instanceof AMQP.Channel.Close close
          && close.getReplyCode() == AMQP.NOT_FOUND)) {
        throw e;
      }
      run(connection, declaration);
    }
  }

  /** On a channel of its own, since the broker closes one on which a probe fails. */
  private static void run(Connection connection, Declaration declaration) throws IOException {
    Channel channel = connection.createChannel();
    try {
      declaration.on(channel);
    } finally {
      channel.abort();
    }
  }
}
