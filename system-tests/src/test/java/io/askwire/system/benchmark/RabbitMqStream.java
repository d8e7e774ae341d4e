package io.askwire.system.benchmark;

import static io.askwire.system.harness.Patience.await;

import com.rabbitmq.stream.Environment;
import com.rabbitmq.stream.OffsetSpecification;
import com.rabbitmq.stream.Producer;
import com.rabbitmq.stream.impl.Client;
import io.askwire.system.harness.RabbitMq;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A RabbitMQ stream. It is counted by its chunks, since the broker's own count is seconds old. */
final class RabbitMqStream implements Broker {
  private static final byte NEWEST = 0;
  private static final byte ALL = 1;

  private final RabbitMq broker = RabbitMq.emptied();
  private final int port = URI.create(broker.streamUrl()).getPort();
  private final Environment environment = Environment.builder().uri(broker.streamUrl()).build();
  private final Client reader =
      new Client(new Client.ClientParameters().port(port).chunkListener(this::read));
  private final Semaphore newestChunks = new Semaphore(0);
  private final AtomicLong counted = new AtomicLong();
  private volatile long countedUpTo;
  private volatile long end;

  RabbitMqStream() throws Exception {
    environment.streamCreator().stream(PRODUCTS).create();
  }

  @Override
  public String name() {
    return "RabbitMQ by the stream protocol";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=" + broker.streamUrl());
  }

  @Override
  public Map<String, String> peerSettings() {
    return Map.of("sink.type", "rabbitmqstream", "sink.rabbitmqstream.port", "" + port);
  }

  @Override
  public Map<String, String> peerTuning() {
    return Map.of(
        "sink.rabbitmqstream.producer.batchSize", "400",
        "sink.rabbitmqstream.producer.batchPublishingDelay", "2");
  }

  @Override
  public void publish(byte[] body, int copies) throws InterruptedException {
    var unconfirmed = new CountDownLatch(copies);
    try (Producer producer =
        environment.producerBuilder().stream(PRODUCTS).batchSize(400).build()) {
      for (int n = 0; n < copies; n++) {
        producer.send(
            producer.messageBuilder().addData(body).build(), status -> unconfirmed.countDown());
      }
      unconfirmed.await();
    }
  }

  /** The offset after the newest chunk. The broker's own notes take an offset in each segment. */
  @Override
  public long progress() throws InterruptedException {
    reader.subscribe(NEWEST, PRODUCTS, OffsetSpecification.last(), 1);
    var unused = newestChunks.tryAcquire(50, TimeUnit.MILLISECONDS);
    reader.unsubscribe(NEWEST);
    newestChunks.drainPermits();
    return end;
  }

  @Override
  public long count() throws InterruptedException {
    long last = progress();
    reader.subscribe(ALL, PRODUCTS, OffsetSpecification.first(), 10);
    await("the stream is read").until(() -> countedUpTo >= last);
    return counted.get();
  }

  @Override
  public void close() {
    try (environment) {
      reader.close();
      environment.deleteStream(PRODUCTS);
    }
  }

  private Object read(Client client, byte subscription, long offset, long messages, long bytes) {
    if (subscription == NEWEST) {
      end = offset + messages;
      newestChunks.release();
    } else {
      counted.addAndGet(messages);
      countedUpTo = offset + messages;
      client.credit(ALL, 1);
    }
    return null;
  }
}
