package io.askwire.system;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Browser;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** {@code ./askwire up}, as a person at a terminal meets it. */
@Order(1) // The class archives that it leaves shorten each start in the other tests.
class UpIT {
  private static final String READY = "Askwire is ready";

  private final Path data = Machine.folder("up").resolve("my data");
  private final Http app = new Http(Machine.freePort());
  private final Http router = new Http(Machine.freePort());
  private final Http inbox = new Http(Machine.freePort());
  private final List<Program> runs = new ArrayList<>();
  private final Map<String, String> settings =
      new HashMap<>(
          Map.of(
              "ASKWIRE_BUILD", "off",
              "ASKWIRE_HTTP_PORT", "" + app.port(),
              "ASKWIRE_ROUTER_PORT", "" + router.port(),
              "ASKWIRE_INBOX_PORT", "" + inbox.port()));

  /** A kill would leave PostgreSQL running. */
  @AfterEach
  void stopInOrder() {
    runs.forEach(Program::stop);
  }

  @Test
  void runsTheDemoAndOutlivesTheDeathOfAChildAndOfItself() throws Exception {
    Program first = up();
    var demo = new Demo(Machine.PROJECT, app);
    first.awaitThat("it takes the earliest post that it can", () -> demo.ask() == 201);
    demo.answerThreeTimes();
    await("7 mails").until(() -> recipients().size() == 7);
    assertThat(first.awaitLog(READY).log()).contains("curl http://localhost:" + app.port());

    assertThat(refusal(up())).contains("another askwire up", "--data");
    assertThatTheInboxShowsEachMailAfterClearAll();

    first.handle().children().forEach(ProcessHandle::destroyForcibly);
    first.awaitLog("starting router again").awaitLog("starting app again");
    first.awaitReady(app.port()).awaitReady(router.port());
    List<ProcessHandle> leftovers = processesOf(first);
    first.kill();

    Program second = up().awaitLog(READY);
    assertThat(leftovers).hasSize(3).noneMatch(UpIT::runs);
    assertThat(app.get("/question/1").json().get("answers")).hasSize(3);
    ask("later@example.com");
    await("the new mail").until(() -> recipients().contains("later@example.com"));

    List<ProcessHandle> processes = processesOf(second);
    second.stop();
    await("all have ended").until(() -> processes.stream().noneMatch(UpIT::runs));
  }

  @Test
  void ctrlCInMidStreamLosesAndRepeatsNoMail() throws Exception {
    try (var smtp = new SmtpServer()) {
      settings.put("ASKWIRE_SMTP_URL", smtp.url());
      settings.put("ASKWIRE_KEEP_CLASSES", "on");
      smtp.delayReplies(Duration.ofMillis(300));
      // A terminal gives its job a process group, and sends SIGINT to all of that group.
      String script = Machine.PROJECT.resolve("askwire").toString();
      Program job =
          Program.start(
              Machine.program("setsid"),
              settings,
              "env",
              "--default-signal=INT",
              script,
              "up",
              "--data=" + data);
      runs.add(job);
      job.awaitLog(READY);
      try (var browser = new Browser()) {
        browser.open(inbox.url("/"));
        browser.awaitTexts(
            "#mails p:not([hidden])", "No mail comes here, since ASKWIRE_SMTP_URL is set.");
      }
      List<String> authors = IntStream.range(0, 200).mapToObj(n -> n + "@example.com").toList();
      authors.forEach(this::ask);
      await("mail is flowing").until(() -> !smtp.mails().isEmpty());

      long group = job.handle().pid();
      Program.start(Machine.program("sh"), Map.of(), "-c", "kill -INT -" + group).awaitExit();
      job.awaitExit();
      assertThat(job.log()).doesNotContain("askwire: ", "again");
      assertThat(smtp.mails()).hasSizeLessThan(authors.size());
      assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();

      smtp.behave();
      Program next = up().awaitLog(READY);
      assertThat(flagsOfChildren(next))
          .filteredOn(flag -> flag.startsWith("-XX:SharedArchiveFile="))
          .hasSize(2);
      await("the rest").until(() -> smtp.mails().size() >= authors.size());
      next.stop();
      assertThat(smtp.mails().stream().map(mail -> mail.to()))
          .containsExactlyInAnyOrderElementsOf(authors);
    }
  }

  @Test
  void aTakenPortGetsOneLine() throws Exception {
    try (var taken = new ServerSocket(app.port(), 1, InetAddress.getLoopbackAddress())) {
      Program up = up();

      assertThat(refusal(up)).contains("port " + taken.getLocalPort(), "ASKWIRE_HTTP_PORT");
      assertThat(up.log()).hasLineCount(1);
    }
  }

  @Test
  void aDatabaseOfTheUsersOwnWithAWrongWalLevelGetsOneLine() throws Exception {
    try (var postgres = Postgres.embedded(Map.of("wal_level", "replica"));
        var scenario = new Scenario(postgres)) {
      settings.putAll(scenario.database.settings());

      assertThat(refusal(up())).contains("wal_level", "logical");
      assertThat(data.resolve("postgres")).doesNotExist();
      assertThat(Machine.isFree(app.port())).isTrue();
    }
  }

  private void assertThatTheInboxShowsEachMailAfterClearAll() {
    try (var browser = new Browser()) {
      browser.open(inbox.url("/"));
      assertThat(browser.texts("#lifetime")).containsExactly("A restart empties this inbox.");
      for (int times = 0; times < 3; times++) {
        browser.click("#mails li button");
        browser.click("#clear");
        await("it is empty").until(() -> recipients().isEmpty());
        ask("again" + times + "@example.com");
        browser.awaitTexts("#to", "again" + times + "@example.com");
        await("the HTML")
            .ignoreExceptions()
            .until(() -> browser.textInFrame("iframe").contains("Why?"));
      }
    }
  }

  private Program up() {
    Program up = Program.askwire(settings, "up", "--data", data.toString());
    runs.add(up);
    return up;
  }

  private void ask(String email) {
    app.create("/question", "{\"email\": \"%s\", \"text\": \"Why?\"}".formatted(email));
  }

  private List<String> recipients() {
    return Demo.recipientsIn(inbox);
  }

  private static List<String> flagsOfChildren(Program up) {
    return up.handle()
        .children()
        .flatMap(child -> Stream.of(child.info().arguments().orElseThrow()))
        .toList();
  }

  private List<ProcessHandle> processesOf(Program up) throws IOException {
    String postgres = Files.readAllLines(data.resolve("postgres/postmaster.pid")).get(0);
    return Stream.concat(
            up.handle().children(), ProcessHandle.of(Long.parseLong(postgres)).stream())
        .toList();
  }

  /** An orphan that nobody has reaped counts as alive, but has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.info().command().isPresent();
  }

  private static String refusal(Program up) {
    assertThat(up.awaitExit()).isEqualTo(1);
    List<String> lines = up.log().lines().filter(line -> line.contains("askwire: ")).toList();
    assertThat(lines).hasSize(1);
    assertThat(up.log()).doesNotContain("\tat ");
    return lines.get(0);
  }
}
