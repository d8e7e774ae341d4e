package io.askwire.system.relay;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class FileSinkIT extends SinkAcceptance {
  private final Path file = Machine.folder("relay").resolve("new folder/events.jsonl");

  @Test
  void anotherProgramsTextIsKeptAndARotatedFileIsFollowed() throws Exception {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "a note");
    products = new Products(database, 2);
    super.startRelay();
    relay.await("the snapshot is written", () -> relay.delivered() == 2);
    Path rotated = Files.move(file, file.resolveSibling("old.jsonl"));

    products.insert("after the move", 3);
    relay.await("the rows are written", () -> relay.delivered() == 5);
    assertThat(Files.readAllLines(rotated)).hasSize(3).startsWith("a note");
    assertThat(received()).hasSize(3);

    Files.writeString(file, "");
    products.insert("after the truncation", 1);
    relay.await("the row is written", () -> relay.delivered() == 6);
    assertThat(received()).hasSize(1);
  }

  @Override
  List<String> sinkOptions() {
    return List.of("--to", "file:" + file);
  }

  /** A kill seldom cuts a line short, so every restart finds one that this has cut. */
  @Override
  void startRelay() throws Exception {
    if (Files.exists(file)) {
      Files.writeString(file, "{\"askwire-event-id\":\"cut sho", APPEND);
    }
    super.startRelay();
  }

  @Override
  List<Received> received() throws IOException {
    List<Received> messages = new ArrayList<>();
    for (String text : Files.readAllLines(file)) {
      JsonNode line = Json.parse(text);
      Map<String, String> fields = new HashMap<>();
      line.forEachEntry((name, value) -> fields.put(name, value.asText()));
      messages.add(
          new Received(
              fields.get("askwire-event-id"),
              fields.get("askwire-destination"),
              null,
              line,
              fields));
    }
    return messages;
  }

  @Override
  boolean hasServer() {
    return false;
  }

  @Override
  void stopSink() {}

  @Override
  void startSink() {}

  @Override
  OptionalInt sizeLimit() {
    return OptionalInt.empty();
  }
}
