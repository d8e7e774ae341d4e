package io.askwire.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script's decisions, in a built checkout where mvn and java only say how they were called. */
class ScriptTest {
  private static final String ROUTER_JAR = "camel-router/target/camel-router.jar";
  private static final String ROUTER_ARCHIVE = "camel-router/target/camel-router.jsa";

  private final Map<String, String> settings = new HashMap<>();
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
  void leavesTheHeapAndTheCollectorToAUserWhoSetsThem() throws Exception {
    assertThat(askwire(0, "relay")).contains("-Xms", "-Xmn", "UseSerialGC");

    settings.put("JAVA_OPTS", "-Xmx64m -XX:+UseG1GC");

    assertThat(askwire(0, "relay"))
        .contains("[-Xmx64m][-XX:+UseG1GC]")
        .doesNotContain("-Xms", "-Xmn", "UseSerialGC");
  }

  @Test
  void usesAClassArchiveOnlyIfTheJvmAcceptsIt() throws Exception {
    write(ROUTER_ARCHIVE, "");
    assertThat(askwire(0, "router"))
        .contains("[-XX:SharedArchiveFile=" + home.resolve(ROUTER_ARCHIVE) + "]");

    refuseToProbe("-XX:SharedArchiveFile");

    assertThat(askwire(0, "router")).doesNotContain("Archive", "refused");
  }

  @Test
  void writesAClassArchiveOnlyWhenAskedAndWhereNothingCanClashWithThat() throws Exception {
    assertThat(askwire(0, "router")).doesNotContain("Archive");

    settings.put("ASKWIRE_KEEP_CLASSES", "on");
    assertThat(askwire(0, "router"))
        .contains("[-XX:ArchiveClassesAtExit=" + home.resolve(ROUTER_ARCHIVE) + "]");

    settings.put("JAVA_OPTS", "-javaagent:tracing.jar");
    assertThat(askwire(0, "router")).doesNotContain("Archive");

    settings.remove("JAVA_OPTS");
    refuseToProbe("-Xshare:on");
    assertThat(askwire(0, "router")).doesNotContain("Archive", "refused");
  }

  @Test
  void explainsItself() throws Exception {
    var version = askwire(0, "--version").strip().replace("askwire ", "");
    assertThat(home.resolve("pom.xml"))
        .content()
        .contains("\n  <version>" + version + "</version>");
    assertThat(askwire(0, "up", "--help")).startsWith("Usage: askwire");
    assertThat(askwire(2, "down"))
        .isEqualTo("askwire: there is no command 'down'; see askwire --help\n");
  }

  private void refuseToProbe(String flag) throws IOException {
    write(
        "../jdk/bin/java",
        "#!/bin/sh\ncase $* in *%s*) echo refused; exit 1;; esac; echo \"$@\"".formatted(flag));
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
    builder.environment().putAll(settings);
    builder.environment().put("JAVA_HOME", root.resolve("jdk").toString());
    builder.environment().put("PATH", root.resolve("jdk/bin") + ":" + System.getenv("PATH"));
    var process = builder.start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(expectedStatus);
    return output;
  }
}
