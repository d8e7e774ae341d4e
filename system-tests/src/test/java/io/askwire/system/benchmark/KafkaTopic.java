package io.askwire.system.benchmark;

import io.askwire.system.harness.Kafka;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic of one partition. Every producer is idempotent and has {@code acks=all}. */
final class KafkaTopic implements Broker {
  private static final String BATCH_BYTES = "524288";

  private final Kafka broker = Kafka.shared();

  KafkaTopic() throws Exception {
    broker.createTopic(PRODUCTS, 1, Map.of("file.delete.delay.ms", "0"));
  }

  @Override
  public String name() {
    return "Kafka";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=kafka://" + broker.address());
  }

  @Override
  public Map<String, String> peerSettings() {
    return Map.of(
        "sink.type", "kafka",
        "sink.kafka.producer.bootstrap.servers", broker.address(),
        "sink.kafka.producer.key.serializer", StringSerializer.class.getName(),
        "sink.kafka.producer.value.serializer", StringSerializer.class.getName());
  }

  @Override
  public Map<String, String> peerTuning() {
    return Map.of(
        "sink.kafka.producer.batch.size", BATCH_BYTES, "sink.kafka.producer.linger.ms", "2");
  }

  @Override
  public void publish(byte[] body, int copies) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", broker.address(), "batch.size", BATCH_BYTES);
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int n = 0; n < copies; n++) {
        var unused = producer.send(new ProducerRecord<>(PRODUCTS, body));
      }
    }
  }

  @Override
  public long count() throws Exception {
    var partition = new TopicPartition(PRODUCTS, 0);
    return broker
        .admin()
        .listOffsets(Map.of(partition, OffsetSpec.latest()))
        .partitionResult(partition)
        .get()
        .offset();
  }

  @Override
  public void close() throws Exception {
    broker.admin().deleteTopics(List.of(PRODUCTS)).all().get();
  }
}
