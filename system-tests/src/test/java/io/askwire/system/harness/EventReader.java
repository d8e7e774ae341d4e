package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Reads Askwire's stream from its beginning, a stretch at a time. */
public final class EventReader {
  private static final String END_MARK = "end-mark";
  private static final String OFFSET = "x-stream-offset";

  private final RabbitMq rabbit;
  private volatile Object next = "first";

  public EventReader(RabbitMq rabbit) {
    this.rabbit = rabbit;
  }

  /** What came since the last call. A stream has no end, so this appends a mark and reads to it. */
  public List<Event> readOn() throws Exception {
    String mark = UUID.randomUUID().toString();
    var events = new ArrayList<Event>();
    var upToMark = new CompletableFuture<List<Event>>();
    try (Connection connection = rabbit.connect()) {
      Channel channel = connection.createChannel();
      var properties = new AMQP.BasicProperties.Builder().type(END_MARK).messageId(mark).build();
      channel.basicPublish("", RabbitMq.EVENTS, properties, new byte[0]);
      channel.basicQos(1000);
      channel.basicConsume(
          RabbitMq.EVENTS,
          false,
          Map.of(OFFSET, next),
          (consumer, delivery) -> {
            if (mark.equals(delivery.getProperties().getMessageId())) {
              next = delivery.getProperties().getHeaders().get(OFFSET);
              upToMark.complete(List.copyOf(events));
              return;
            }
            if (!END_MARK.equals(delivery.getProperties().getType())) {
              events.add(event(delivery));
            }
            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          },
          consumer -> {});
      return upToMark.get(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }
  }

  private static Event event(Delivery delivery) {
    return new Event(
        delivery.getEnvelope().getRoutingKey(),
        delivery.getProperties(),
        Json.parse(new String(delivery.getBody(), UTF_8)));
  }
}
