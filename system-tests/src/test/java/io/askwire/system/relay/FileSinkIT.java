package io.askwire.system.relay;

import static java.nio.file.StandardOpenOption.APPEND;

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

class FileSinkIT extends SinkAcceptance {
  private final Path file = Machine.folder("relay").resolve("new folder/events.jsonl");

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
