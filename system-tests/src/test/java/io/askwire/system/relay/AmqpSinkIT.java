package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.askwire.system.harness.RabbitMq;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The story runs on a quorum queue; {@link ProductsExampleIT} has the stream queue. */
class AmqpSinkIT extends SinkAcceptance {
  private RabbitMq rabbit;
  private QueueReader queue;
  private String options = "?queueType=quorum";

  @BeforeEach
  void findBroker() throws Exception {
    rabbit = RabbitMq.emptied();
    queue = new QueueReader(rabbit, destination, false);
  }

  @Test
  void whatNoQueueTakesWaitsUntilOneIsBoundEvenIfTheExchangeIsDeleted() throws Exception {
    options = "";
    products = new Products(database, 0);
    startRelay();
    products.insert("without a queue", 20);
    try (Connection connection = rabbit.connect()) {
      Channel channel = connection.createChannel();
      channel.queueDeclare(destination, true, false, false, Map.of("x-queue-type", "classic"));
      bindOnceUnroutable(channel);

      channel.exchangeDelete(destination);
      products.churn("without an exchange", 5);
      bindOnceUnroutable(channel);
    }
    assertThat(relay.parked()).isEmpty();
  }

  @Override
  List<String> sinkOptions() {
    return List.of("--to", rabbit.url() + options);
  }

  @Override
  List<Received> received() throws Exception {
    return queue.readAll();
  }

  @Override
  void stopSink() {
    rabbit.stop();
  }

  @Override
  void startSink() {
    rabbit.start();
  }

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.of(RabbitMq.SIZE_LIMIT);
  }

  private void bindOnceUnroutable(Channel channel) throws Exception {
    String failedBefore = relay.sink().path("lastError").toString();
    relay.await(
        "it says that no queue is bound",
        () -> {
          String failure = relay.sink().path("lastError").toString();
          return !failure.equals(failedBefore) && failure.contains("no queue is bound");
        });
    channel.queueBind(destination, destination, "");
    awaitEachOnce();
  }
}
