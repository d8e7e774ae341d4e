package io.askwire.system.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Kafka;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;

class KafkaSinkIT extends SinkAcceptance {
  private Kafka kafka;

  @BeforeEach
  void createATopicOfSeveralPartitions() throws Exception {
    kafka = Kafka.shared();
    kafka.createTopic(destination, 3, Map.of());
  }

  @Override
  List<String> sinkOptions() {
    return List.of("--to", "kafka://" + kafka.address());
  }

  @Override
  List<Received> received() {
    return receivedBy(kafka, destination);
  }

  @Override
  void stopSink() {
    kafka.stop();
  }

  @Override
  void startSink() {
    kafka.start();
  }

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.of(1 << 20);
  }

  @Override
  void checkFirstMessages(List<Received> messages) {
    assertThat(messages).extracting(Received::id).doesNotHaveDuplicates();
    assertThat(messages)
        .extracting(message -> message.key().at("/schema/name").asText())
        .containsOnly(destination + ".Key");
    assertThat(messages)
        .filteredOn(message -> message.body() != null)
        .allMatch(message -> keyOf(message) == message.row().required("id").asInt());
    assertThat(messages)
        .filteredOn(message -> message.body() == null)
        .extracting(KafkaSinkIT::keyOf)
        .containsExactlyInAnyOrder(3, 4);
    assertThat(messages)
        .filteredOn(message -> keyOf(message) == 3)
        .extracting(message -> message.body() == null ? "tombstone" : message.operation())
        .containsExactly("r", "d", "tombstone");
  }

  static List<Received> receivedBy(Kafka kafka, String topic) {
    return kafka.records(topic).stream()
        .map(
            record -> {
              Map<String, String> headers = new HashMap<>();
              record
                  .headers()
                  .forEach(each -> headers.put(each.key(), new String(each.value(), UTF_8)));
              return new Received(
                  headers.get("askwire-event-id"),
                  topic,
                  json(record.key()),
                  json(record.value()),
                  headers);
            })
        .toList();
  }

  private static JsonNode json(String text) {
    return text == null ? null : Json.parse(text);
  }

  private static int keyOf(Received message) {
    return message.key().requiredAt("/payload/id").asInt();
  }
}
