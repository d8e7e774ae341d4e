package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual, whose commands the tests run as they are printed. */
record Manual(String text) {
  private static final Pattern BLOCK = Pattern.compile("(?s)```\\w+\n(.*?)```");

  static Manual page(String file) throws IOException {
    return new Manual(Files.readString(Machine.PROJECT.resolve("docs").resolve(file)));
  }

  /** The page with this name in place of its example database's. */
  Manual forDatabase(String name) {
    return new Manual(text.replaceAll("(?<=[ _])qa(?=[ ;\n])", name));
  }

  /** The one block of code that holds these words. */
  String blockWith(String words) {
    List<String> blocks =
        BLOCK.matcher(text).results().map(b -> b.group(1)).filter(b -> b.contains(words)).toList();
    assertThat(blocks).as("blocks with '%s'", words).hasSize(1);
    return blocks.get(0);
  }
}
