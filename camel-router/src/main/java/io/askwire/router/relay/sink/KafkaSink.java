package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka, through an idempotent producer that retries for as long as it takes. */
final class KafkaSink implements Sink {
  private static final Logger log = LoggerFactory.getLogger(KafkaSink.class);
  private static final int TIMEOUT_MILLIS = 10_000;

  private final Map<String, Object> properties = new HashMap<>();
  private final Set<String> topics = new HashSet<>();
  private @Nullable KafkaProducer<byte[], byte[]> producer;
  private volatile @Nullable Exception failure;

  KafkaSink(SinkAddress address) {
    properties.putAll(
        Map.of(
            "bootstrap.servers",
            address.text().replaceFirst("^kafka://", "").replaceFirst("/$", ""),
            "client.id",
            "askwire-relay",
            "batch.size",
            1 << 18,
            "linger.ms",
            2,
            "max.block.ms",
            TIMEOUT_MILLIS,
            "delivery.timeout.ms",
            Integer.MAX_VALUE,
            "enable.idempotence",
            true,
            "key.serializer",
            ByteArraySerializer.class,
            "value.serializer",
            ByteArraySerializer.class));
    if (address.text().contains("@")) {
      throw new StartupFault(
          "give Kafka's login as --sink-property sasl.jaas.config=…, not in the URL");
    }
    properties.putAll(address.options());
    try {
      // With idempotence on, this refuses acks other than all.
      if (!new ProducerConfig(properties).getBoolean("enable.idempotence")) {
        throw new StartupFault(
            "enable.idempotence must stay true: order and the checkpoint rest on it");
      }
    } catch (ConfigException e) {
      throw new StartupFault(Text.cause(e));
    }
  }

  @Override
  public void open() {
    failure = null;
    topics.clear();
    producer = new KafkaProducer<>(properties);
  }

  @Override
  public CompletableFuture<?> send(Event event) throws Exception {
    // Once an event has failed, none may overtake it.
    Exception earlier = failure;
    if (earlier != null) {
      throw earlier;
    }
    if (topics.add(event.destination())) {
      createIfMissing(event.destination());
    }
    var record = new ProducerRecord<byte[], byte[]>(event.destination(), event.key(), event.body());
    record.headers().add(Event.ID_HEADER, event.id().getBytes(UTF_8));
    event.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    var stored = new CompletableFuture<Void>();
    var unused =
        requireNonNull(producer)
            .send(
                record,
                (metadata, error) -> {
                  if (error == null) {
                    stored.complete(null);
                  } else if (error instanceof RecordTooLargeException) {
                    stored.completeExceptionally(new Rejected(Text.cause(error)));
                  } else {
                    failure = error;
                    stored.completeExceptionally(error);
                  }
                });
    return stored;
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  @Override
  public boolean retriesByItself() {
    return true;
  }

  @Override
  public boolean wantsTombstones() {
    return true;
  }

  /**
   * With the broker's own defaults. If that is not allowed and the topic is missing, the send says
   * so.
   */
  private void createIfMissing(String topic) throws InterruptedException {
    Admin admin = Admin.create(properties);
    try {
      admin
          .createTopics(List.of(new NewTopic(topic, Optional.empty(), Optional.empty())))
          .all()
          .get(TIMEOUT_MILLIS / 2, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      log.debug("The topic {} was not created", topic, e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
