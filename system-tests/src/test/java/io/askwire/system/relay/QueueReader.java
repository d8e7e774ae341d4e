package io.askwire.system.relay;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import io.askwire.system.harness.RabbitMq;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps all that a queue or a stream has held. Each read appends a mark, and reads up to it. */
final class QueueReader {
  private static final String MARK = "mark-";

  private final RabbitMq rabbit;
  private final String queue;
  private final boolean stream;
  private final List<Received> messages = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();
  private long offset;

  QueueReader(RabbitMq rabbit, String queue, boolean stream) {
    this.rabbit = rabbit;
    this.queue = queue;
    this.stream = stream;
  }

  List<Received> readAll() throws Exception {
    String mark = MARK + UUID.randomUUID();
    var deliveries = new LinkedBlockingQueue<Delivery>();
    try (Connection connection = rabbit.connect();
        Channel channel = connection.createChannel()) {
      channel.basicQos(1000);
      channel.basicConsume(
          queue,
          false,
          stream ? Map.of("x-stream-offset", offset) : Map.of(),
          (tag, delivery) -> deliveries.add(delivery),
          tag -> {});
      channel.basicPublish(
          "", queue, new AMQP.BasicProperties.Builder().messageId(mark).build(), new byte[0]);
      String id;
      do {
        Delivery delivery = Objects.requireNonNull(deliveries.poll(10, SECONDS), "the mark");
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        offset++;
        id = delivery.getProperties().getMessageId();
        // A quorum queue may miss the last acknowledgements of the read before.
        boolean readBefore = !ids.add(id) && delivery.getEnvelope().isRedeliver();
        if (!readBefore && !id.startsWith(MARK)) {
          messages.add(of(delivery));
        }
      } while (!id.equals(mark));
    }
    return messages;
  }

  private Received of(Delivery delivery) {
    Map<String, String> headers = new HashMap<>();
    delivery
        .getProperties()
        .getHeaders()
        .forEach((name, value) -> headers.put(name, value.toString()));
    String exchange = delivery.getEnvelope().getExchange();
    return new Received(
        delivery.getProperties().getMessageId(),
        exchange.isEmpty() ? queue : exchange,
        null,
        Received.json(delivery.getBody()),
        headers);
  }
}
