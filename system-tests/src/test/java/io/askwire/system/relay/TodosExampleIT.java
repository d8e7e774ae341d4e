package io.askwire.system.relay;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Kafka;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TodosExampleIT {
  private static final Path EXAMPLE = Machine.PROJECT.resolve("examples/relay-todos");
  private static final String TOPIC = "home.public.todos";

  private final Database database = Postgres.shared().createDatabase();
  private final Path file = Machine.folder("todos").resolve("todos.jsonl");

  @Test
  void kafkaAndTheFileGetTheSameChanges() throws Exception {
    Kafka kafka = Kafka.shared();
    database.execute(Files.readString(EXAMPLE.resolve("todos.sql")));
    try (var toKafka = relayTo("kafka://" + kafka.address());
        var toFile = relayTo("file:" + file)) {
      await("the snapshots are sent")
          .until(() -> toKafka.delivered() == 2 && toFile.delivered() == 2);
      database.execute(Files.readString(EXAMPLE.resolve("changes.sql")));
      await("the changes are sent")
          .until(() -> toKafka.delivered() == 6 && toFile.delivered() == 5);
    }

    List<Received> messages = KafkaSinkIT.receivedBy(kafka, TOPIC);
    assertThat(messages)
        .extracting(message -> message.key() + " " + summary(message.body()))
        .containsExactly(
            "{\"id\":1} r Buy milk false",
            "{\"id\":2} r Water the plants false",
            "{\"id\":3} c Book the dentist false",
            "{\"id\":1} u Buy milk true",
            "{\"id\":2} d",
            "{\"id\":2} tombstone");
    assertThat(Files.readAllLines(file))
        .extracting(line -> summary(Json.parse(line)))
        .isEqualTo(messages.stream().limit(5).map(message -> summary(message.body())).toList());
  }

  private RunningRelay relayTo(String url) {
    return RunningRelay.start(
        database, List.of("--prefix", "home", "--tables", "todos", "--no-schema", "--to", url));
  }

  private static String summary(JsonNode body) {
    return body == null
        ? "tombstone"
        : String.join(
                " ",
                body.required("op").asText(),
                body.at("/after/title").asText(),
                body.at("/after/done").asText())
            .strip();
  }
}
