package io.askwire.system;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The Dockerfile's last stage, laid out in a folder from the packaged jars and run without Docker.
 */
final class Image {
  private static final String WORKDIR = "/askwire";

  private final Path root;
  private final List<String> entrypoint = new ArrayList<>();

  Image(Path root) throws IOException {
    this.root = root;
    for (String line : Files.readAllLines(Machine.PROJECT.resolve("Dockerfile"))) {
      String[] words = line.split("[ =]", -1);
      if (line.startsWith("COPY --from=build /source/")) {
        copy(Machine.PROJECT.resolve(words[3].replace("/source/", "")), root.resolve(words[4]));
      } else if (line.startsWith("ENTRYPOINT ")) {
        Json.parse(line.substring(line.indexOf('['))).forEach(word -> entrypoint.add(local(word)));
      }
    }
  }

  /** Runs a Compose service's command, with its mounts and its settings but for those moved. */
  Program run(JsonNode service, Map<String, String> moved) throws IOException {
    for (JsonNode mount : service.path("volumes")) {
      copy(Path.of(mount.get("source").asText()), Path.of(local(mount.get("target"))));
    }
    var settings = new HashMap<String, String>();
    for (var setting : service.get("environment").properties()) {
      if (!setting.getValue().isNull()) {
        settings.put(setting.getKey(), local(setting.getValue()));
      }
    }
    settings.putAll(moved);
    var arguments = new ArrayList<>(entrypoint.subList(1, entrypoint.size()));
    service.get("command").forEach(word -> arguments.add(word.asText()));
    return Program.start(
        Machine.program(entrypoint.get(0)), settings, arguments.toArray(String[]::new));
  }

  private String local(JsonNode value) {
    String text = value.asText();
    return text.startsWith(WORKDIR) ? root + text.substring(WORKDIR.length()) : text;
  }

  private static void copy(Path source, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    try (var files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
  }
}
