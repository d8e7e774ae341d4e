package io.askwire.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of the shipped routes, edited as a user would. */
public record RoutesFolder(Path path) {
  public String read(String file) throws IOException {
    return Files.readString(path.resolve(file));
  }

  public void write(String file, String text) throws IOException {
    Files.writeString(path.resolve(file), text);
  }

  public void replace(String file, String old, String replacement) throws IOException {
    assertThat(read(file)).contains(old);
    write(file, read(file).replace(old, replacement));
  }

  public void delete(String file) throws IOException {
    Files.delete(path.resolve(file));
  }

  /** The {@code file:line} of a text. A fault is reported at the first line of its step. */
  public String placeOf(String file, String text) throws IOException {
    String all = read(file);
    return file + ":" + all.substring(0, all.indexOf(text) + 1).lines().count();
  }

  /** Copies in the files of a folder under examples/. */
  public void addExample(String name) throws IOException {
    Path example = Machine.PROJECT.resolve("examples").resolve(name);
    try (var files = Files.walk(example)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, path.resolve(example.relativize(file)));
      }
    }
  }
}
