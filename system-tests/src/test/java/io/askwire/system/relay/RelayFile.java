package io.askwire.system.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The file that a relay writes, for tests of what is captured and not of a sink. */
final class RelayFile {
  private final Path path = Machine.folder("relay").resolve("events.jsonl");

  /** The options of a relay into this file, with the prefix {@code shop}. */
  List<String> options(String... more) {
    return Stream.concat(Stream.of("--prefix", "shop", "--to", "file:" + path), Stream.of(more))
        .toList();
  }

  /** The whole lines so far. */
  List<JsonNode> lines() throws IOException {
    String text = new String(Files.readAllBytes(path), UTF_8);
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().map(Json::parse).toList();
  }

  /** Waits until the destinations that start so have that many lines, and then wants no more. */
  List<JsonNode> await(int count, String destination) {
    List<JsonNode> found =
        Patience.await(count + " lines for " + destination + " in " + path)
            .ignoreExceptions()
            .until(
                () ->
                    lines().stream()
                        .filter(line -> destination(line).startsWith(destination))
                        .toList(),
                lines -> lines.size() >= count);
    assertThat(found).hasSize(count);
    return found;
  }

  static String destination(JsonNode line) {
    return line.required("askwire-destination").asText();
  }

  /** A line without a schema in short, such as {@code c public.products {"id":1}}. */
  static String summary(JsonNode line) {
    String operation = line.required("op").asText();
    return "%s %s.%s %s"
        .formatted(
            operation,
            line.requiredAt("/source/schema").asText(),
            line.requiredAt("/source/table").asText(),
            line.required(operation.equals("d") ? "before" : "after"));
  }
}
