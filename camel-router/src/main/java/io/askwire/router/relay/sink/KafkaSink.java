package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.askwire.router.support.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka, through an idempotent producer that retries for as long as it takes. */
final class KafkaSink implements Sink {
  private static final Logger log = LoggerFactory.getLogger(KafkaSink.class);
  private static final int ADMIN_MILLIS = 5000;

  private final KafkaSettings settings;
  private final Set<String> topics = new HashSet<>();
  private @Nullable Admin admin;
  private @Nullable KafkaProducer<byte[], byte[]> producer;
  private volatile @Nullable Exception failure;

  KafkaSink(SinkAddress address) {
    settings = new KafkaSettings(address);
  }

  @Override
  public void open() throws IOException, ExecutionException, InterruptedException {
    settings.refusePlainTextToTls();
    topics.clear();
    admin = Admin.create(settings.properties());
    // The producer connects in silence, so this is what reports a wrong address or login.
    try {
      admin.describeCluster(new DescribeClusterOptions().timeoutMs(ADMIN_MILLIS)).nodes().get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw new IOException("Kafka does not answer at " + settings.brokers());
      }
      throw e;
    }
    failure = null;
    producer = new KafkaProducer<>(settings.properties());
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
    var stored = new CompletableFuture<Void>();
    var sender = requireNonNull(producer);
    Thread caller = Thread.currentThread();
    var unused =
        sender.send(
            recordOf(event),
            (metadata, error) -> {
              if (error == null) {
                stored.complete(null);
              } else if (error instanceof RecordTooLargeException
                  || error instanceof RecordBatchTooLargeException) {
                stored.completeExceptionally(new Rejected(Text.cause(error)));
              } else {
                failure = error;
                // On the producer's own thread, later events are queued already: this drops them.
                if (!Thread.currentThread().equals(caller)) {
                  sender.close(Duration.ZERO);
                }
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
    if (admin != null) {
      admin.close(Duration.ZERO);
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

  /** Events without a key share a partition, or an update could be read before its insert. */
  private static ProducerRecord<byte[], byte[]> recordOf(Event event) {
    Integer partition = event.key() == null ? Integer.valueOf(0) : null;
    var record =
        new ProducerRecord<byte[], byte[]>(
            event.destination(), partition, event.key(), event.body());
    record.headers().add(Event.ID_HEADER, event.id().getBytes(UTF_8));
    event.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    return record;
  }

  /**
   * With the broker's own defaults. If that is not allowed and the topic is missing, the send says
   * so.
   */
  private void createIfMissing(String topic) throws InterruptedException {
    try {
      requireNonNull(admin)
          .createTopics(
              List.of(new NewTopic(topic, Optional.empty(), Optional.empty())),
              new CreateTopicsOptions().timeoutMs(ADMIN_MILLIS))
          .all()
          .get();
    } catch (ExecutionException e) {
      log.debug("The topic {} was not created", topic, e);
    }
  }
}
