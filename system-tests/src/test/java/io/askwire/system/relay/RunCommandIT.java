package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunCommandIT {
  private final Path file = Machine.folder("run").resolve("my routes, copy.YML");

  @Test
  void aFileRunsWhateverItsNameAndLineEnds() throws IOException {
    try (Program run =
        run(
            "\uFEFF- from:\r\n    uri: timer:once?delay=0\r\n    steps:\r\n      - log: Tick\r\n")) {
      run.awaitLog("Tick").stop();
      assertThat(run.log()).contains("Running " + file).doesNotContain("WARN", "ERROR");
    }
  }

  @Test
  void aFileWithoutARouteIsRefused() throws IOException {
    Program run = run("[]\n");
    assertThat(run.awaitExit()).isOne();
    assertThat(run.log()).isEqualTo("askwire: " + file + " holds no route\n");
  }

  @Test
  void aMistakeIsNamedWithItsLine() throws IOException {
    Program run = run("- from:\n    uri: timer:once\n    steps:\n      - lgo: Tick\n");
    assertThat(run.awaitExit()).isOne();
    assertThat(run.log()).hasLineCount(1).contains(file.toString(), "lgo", "line 4");
  }

  @Test
  void aRouteThatCannotStartEndsTheCommand() throws IOException {
    Program run = run("- from:\n    uri: kafak:photos\n    steps:\n      - log: Tick\n");
    assertThat(run.awaitExit()).isOne();
    assertThat(run.log().lines()).last().asString().startsWith("askwire: ").contains("kafak");
  }

  private Program run(String yaml) throws IOException {
    Files.writeString(file, yaml);
    return Program.askwire(Map.of("ASKWIRE_BUILD", "off"), "run", file.toString());
  }
}
