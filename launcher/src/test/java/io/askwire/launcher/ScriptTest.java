package io.askwire.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script's decisions, in a built checkout where mvn and java only say how they were called. */
class ScriptTest {
  private static final String ROUTER_JAR = "camel-router/target/camel-router.jar";

  @TempDir Path root;
  private Path home;

  @BeforeEach
  void layOutABuiltCheckout() throws IOException {
    root = root.toRealPath();
    home = Files.createDirectory(root.resolve("my checkout"));
    Files.copy(Path.of("../askwire"), home.resolve("askwire"));
    Files.copy(Path.of("../pom.xml"), home.resolve("pom.xml"));
    for (var module : List.of("qa-app", "camel-router", "launcher")) {
      write(module + "/pom.xml", "");
      write(module + "/src/main/Main.java", "");
    }
    write("src/main/resources/routes/rule.yaml", "");
    write("qa-app/target/quarkus-app/quarkus-run.jar", "");
    write("launcher/target/launcher.jar", "");
    write(ROUTER_JAR, "");
    var built = FileTime.from(Instant.now().minusSeconds(60));
    try (var files = Files.walk(home)) {
      for (var file : files.toList()) {
        Files.setLastModifiedTime(file, built);
      }
    }
    write("../jdk/bin/java", "#!/bin/sh\nprintf '[%s]' \"$@\"; echo \"$ASKWIRE_ROUTES_DIR\"");
    write("../jdk/bin/mvn", "#!/bin/sh\necho mvn \"$@\"");
    Files.createSymbolicLink(root.resolve("link"), Path.of("my checkout/askwire"));
  }

  @Test
  void runsThroughALinkFromAnotherFolderWithSpacesInThePath() throws Exception {
    assertThat(askwire(0, "up", "--data", "a b"))
        .endsWith(
            "[-jar][%1$s/launcher/target/launcher.jar][%1$s][--data][a b]%1$s/src/main/resources/routes\n"
                .formatted(home));
  }

  @Test
  void buildsNothingAfterAnEditToRoutesOrTests() throws Exception {
    write("src/main/resources/routes/rule.yaml", "edited");
    write("camel-router/src/test/RuleTest.java", "new");

    assertThat(askwire(0, "up")).doesNotContain("mvn");
  }

  @Test
  void buildsOnlyTheModulesWhoseSourcesChangedOrWentAway() throws Exception {
    write("qa-app/src/main/Main.java", "edited");
    Files.delete(home.resolve("launcher/src/main/Main.java"));

    assertThat(askwire(0, "up")).contains("-pl qa-app,launcher clean package");
    assertThat(askwire(0, "router")).doesNotContain("mvn");
  }

  @Test
  void leavesNoJarAndStartsNothingWhenTheBuildFails() throws Exception {
    write("pom.xml", "broken");
    write("../jdk/bin/mvn", "#!/bin/sh\nexit 1");

    assertThat(askwire(1, "router")).contains("askwire: the build failed").doesNotContain("-jar");
    assertThat(home.resolve(ROUTER_JAR)).doesNotExist();
  }

  @Test
  void explainsItself() throws Exception {
    assertThat(askwire(0, "--version")).matches("askwire \\d+\\.\\d+\\.\\d+\\S*\n");
    assertThat(askwire(0, "up", "--help")).startsWith("Usage: askwire");
    assertThat(askwire(2, "down"))
        .isEqualTo("askwire: there is no command 'down'; see askwire --help\n");
  }

  private void write(String name, String text) throws IOException {
    var file = home.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, text).toFile().setExecutable(true);
  }

  private String askwire(int expectedStatus, String... arguments) throws Exception {
    var command = new ArrayList<>(List.of("sh", root.resolve("link").toString()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("JAVA_HOME", root.resolve("jdk").toString());
    builder.environment().put("PATH", root.resolve("jdk/bin") + ":" + System.getenv("PATH"));
    var process = builder.start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(expectedStatus);
    return output;
  }
}
