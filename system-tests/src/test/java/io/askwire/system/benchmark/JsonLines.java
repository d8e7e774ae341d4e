package io.askwire.system.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The relay's file. */
final class JsonLines implements Destination {
  private final Path file = Files.createFile(Machine.folder("lines").resolve("products.jsonl"));

  JsonLines() throws IOException {}

  @Override
  public String name() {
    return "a file";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=file:" + file);
  }

  @Override
  public long count() throws IOException {
    try (var lines = Files.lines(file, ISO_8859_1)) {
      return lines.count();
    }
  }

  /** The id of the last whole row. */
  @Override
  public long progress() throws IOException {
    return lastEvent().map(event -> event.requiredAt("/payload/after/id").asLong()).orElse(0L);
  }

  /** The last whole line, without the fields that a broker carries beside the body. */
  Optional<ObjectNode> lastEvent() throws IOException {
    try (var reader = new RandomAccessFile(file.toFile(), "r")) {
      long length = reader.length();
      byte[] tail = new byte[(int) Math.min(length, 2L * Options.ROW_BYTES + 16_000)];
      reader.seek(length - tail.length);
      reader.readFully(tail);
      String text = new String(tail, ISO_8859_1);
      int end = text.lastIndexOf('\n');
      return end < 0
          ? Optional.empty()
          : Optional.of(
              ((ObjectNode) Json.parse(text.substring(text.lastIndexOf('\n', end - 1) + 1, end)))
                  .retain("schema", "payload"));
    }
  }

  @Override
  public void close() throws IOException {
    Files.delete(file);
  }
}
