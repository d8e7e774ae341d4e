package io.askwire.system;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked outside the checkout in a path with a space, without Maven. */
class ArchiveIT {
  private static final String VERSION = System.getProperty("askwire.version");

  private final Http app = new Http(Machine.freePort());
  private final Http inbox = new Http(Machine.freePort());
  private final Map<String, String> settings = new HashMap<>();
  private Path home;

  @BeforeEach
  void unpack(@TempDir Path outside) throws IOException {
    Path folder = Files.createDirectory(outside.resolve("my programs"));
    Path archive = Machine.PROJECT.resolve("archive/target/askwire-" + VERSION + ".tar.gz");
    Program.start(Machine.program("tar"), Map.of(), "-xzf", "" + archive, "-C", "" + folder)
        .awaitSuccess();
    home = folder.resolve("askwire-" + VERSION);
    settings.put("PATH", pathWithoutMaven());
    settings.put("JAVA_HOME", System.getProperty("java.home"));
    settings.put("ASKWIRE_HTTP_PORT", "" + app.port());
    settings.put("ASKWIRE_INBOX_PORT", "" + inbox.port());
  }

  @Test
  void runsTheDemoOnItsOwnRoutesAndEveryOtherCommand() throws Exception {
    Path template = home.resolve("src/main/resources/routes/templates/popular.txt");
    Files.writeString(template, "Edited. " + Files.readString(template));
    Program up = askwire("up");
    try {
      up.awaitLog("Askwire is ready");
      var demo = new Demo(home, app);
      demo.ask();
      demo.answerThreeTimes();
      await("7 mails and 1 post")
          .until(() -> Demo.recipientsIn(inbox).size() >= 7 && !Demo.postsIn(inbox).isEmpty());

      runTheOtherCommands();

      assertThat(Demo.recipientsIn(inbox)).containsExactlyInAnyOrderElementsOf(Demo.RECIPIENTS);
      assertThat(Demo.postsIn(inbox)).containsExactly("Edited. " + Demo.POST);
    } finally {
      up.stop();
    }
  }

  private void runTheOtherCommands() throws IOException {
    Program check = askwire("check", "--event", home + "/examples/events/third-answer.json");
    Program resync = askwire("resync");
    Program load = askwire("import", "system-tests/src/test/resources/Posts.xml");
    assertThat(askwire("--version").awaitSuccess()).isEqualTo("askwire " + VERSION + "\n");
    assertThat(load.awaitSuccess()).contains("Imported 2 questions and 4 answers.");

    String port = Files.readAllLines(home.resolve("data/postgres/postmaster.pid")).get(3);
    settings.put("ASKWIRE_DB_URL", "jdbc:postgresql://127.0.0.1:" + port + "/askwire");
    settings.put("ASKWIRE_DB_USER", "askwire");
    settings.put(
        "ASKWIRE_DB_PASSWORD", Files.readString(home.resolve("data/postgres.password")).strip());
    Path rows = home.resolve("rows.jsonl");
    try (var relay = askwire("relay", "--prefix=qa", "--tables=question", "--to=file:" + rows)) {
      relay.awaitThat("it has sent 3 questions", () -> Files.readAllLines(rows).size() == 3);
    }
    assertThat(check.awaitSuccess()).startsWith("The routes are sound").contains("Edited. ");
    assertThat(resync.awaitSuccess()).startsWith("Nothing to resync: the slot holds every change");
  }

  private Program askwire(String... arguments) {
    settings.put("ASKWIRE_ROUTER_PORT", "" + Machine.freePort());
    return Program.start(home.resolve("askwire"), settings, arguments);
  }

  /** What the script and PostgreSQL's set-up call. */
  private static String pathWithoutMaven() throws IOException {
    Path bin = Machine.folder("bin");
    for (String name : List.of("sh", "cat", "dirname", "sed", "locale", "setpriv")) {
      Files.createSymbolicLink(bin.resolve(name), Machine.program(name));
    }
    return bin.toString();
  }
}
