package io.askwire.system.benchmark;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.relay.DebeziumServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A durable classic queue behind an exchange, for persistent and confirmed messages. */
final class AmqpQueue implements Broker {
  private static final String QUEUE = "products";

  private final RabbitMq broker = RabbitMq.emptied();
  private final Connection connection = broker.connect();
  private final Channel channel = connection.createChannel();

  AmqpQueue() throws Exception {
    channel.exchangeDeclare(PRODUCTS, "topic", true);
    channel.queueDeclare(QUEUE, true, false, false, Map.of());
    channel.queueBind(QUEUE, PRODUCTS, "#");
    channel.confirmSelect();
  }

  @Override
  public String name() {
    return "RabbitMQ over AMQP";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=" + broker.url());
  }

  @Override
  public Map<String, String> peerSettings() {
    return DebeziumServer.toRabbitMq(broker, PRODUCTS);
  }

  @Override
  public void publish(byte[] body, int copies) throws Exception {
    for (int n = 0; n < copies; n++) {
      channel.basicPublish(PRODUCTS, "", MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
    }
    channel.waitForConfirmsOrDie();
  }

  @Override
  public long count() throws IOException {
    return channel.messageCount(QUEUE);
  }

  @Override
  public void close() throws IOException {
    try (connection) {
      channel.queueDelete(QUEUE);
    }
  }
}
