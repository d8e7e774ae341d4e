package io.askwire.system.operations;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer.Step;
import io.askwire.system.harness.WebhookServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Has this checkout's programs write a small database, and keeps its dump for {@link StoredDataIT}.
 * Run it once for each release: {@code mvn verify -pl system-tests -Dit.test=WriteRelease
 * -Drelease=0.2.0}.
 */
class WriteRelease {
  @AutoClose private final Postgres postgres = Postgres.debian();
  @AutoClose private final Scenario scenario = new Scenario(postgres);
  @AutoClose private final WebhookServer archive = new WebhookServer();
  private final Database database = scenario.database;

  WriteRelease() throws Exception {}

  @Test
  void write() throws Exception {
    String name = Objects.requireNonNull(System.getProperty("release"), "give -Drelease=VERSION");
    scenario.settings.putAll(Programs.MAIL_SIGN_IN);
    Release.addAuditRule(
        scenario, "throwException: {exceptionType: java.lang.IllegalStateException, message: No}");
    Program app = scenario.startApp();
    Program router = scenario.startRouter();
    Program relay =
        scenario.launchAnother(Release.relayTo(archive.url("/"))).awaitReady().program();
    archive.refuseOnce("Refused by the archive", 422);

    String token = post();
    leaveMessagesUndelivered();
    await("the relay is done").until(() -> archive.callsWith("\"accepted\":true").size() == 1);
    await("it has parked one")
        .until(() -> database.number("select count(*) from askwire_relay.parked") == 1);
    List.of(app, router, relay).forEach(Program::stop);

    Files.writeString(
        Files.createDirectories(Release.FOLDER).resolve(name + ".sql"),
        "-- Written by Askwire %s through WriteRelease. Never edit it.\n-- token: %s\n-- unsubscribe: %s\n%s"
            .formatted(name, token, unsubscribePath(), dump()),
        StandardOpenOption.CREATE_NEW);
  }

  /** Question 1 has had three answers, and question 2 not yet. Returns Ann's API token. */
  private String post() throws Exception {
    Visitor visitor = new Visitor("ann@example.com", scenario.smtp).signIn(scenario.app);
    visitor.submit(scenario.app, "/account/name", "name", "Ann Lee");
    Http ann = visitor.at(scenario.app);
    ann.with("Idempotency-Key", "first")
        .create("/question", "{\"text\": \"Why is 空 blue?\", \"tags\": [\"sky\"]}");
    database.answer(1, "bob@example.com", "Rayleigh scattering.");
    database.answer(1, "cy@example.com", "Refused by the archive.");
    database.execute("delete from answer where id = ?", database.answer(1, "di@example.com", "Oh"));
    database.ask("bob@example.com", "Audited", "Who reads this?");
    database.answer(2, "cy@example.com", "An auditor.");
    assertThat(
            List.of(
                ann.send("PUT", "/question/1/accepted", "{\"answerId\": 1}"),
                ann.send("PUT", "/question/2/vote", "{\"value\": 1}"),
                ann.send("PUT", "/subscription/follow/question/2", ""),
                ann.send("PUT", "/subscription/mute/tag/noise", "")))
        .allMatch(response -> response.status() < 300);
    scenario.awaitOutboxRows(1, "rule = 'mail-accepted'");
    scenario.awaitOutboxRows(0, "state <> 'delivered'");
    return visitor.newApiToken(scenario.app);
  }

  private void leaveMessagesUndelivered() {
    scenario.smtp.refuse(Step.RECIPIENT, "parked@example.com", "550 No such user");
    scenario.smtp.refuse(Step.RECIPIENT, "deferred@example.com", "451 Try later");
    database.ask("parked@example.com", "Parked", "The body.");
    database.ask("deferred@example.com", "Deferred", "The body.");
    scenario.awaitOutboxRows(2, "state in ('parked', 'deferred')");
    new Console(scenario.console).perform("channels/mail/pause");
    database.ask("waiting@example.com", "Waiting", "The stored body.");
    scenario.awaitOutboxRows(1, "state = 'waiting'");
  }

  private String unsubscribePath() {
    String header =
        scenario.smtp.mails().stream()
            .filter(mail -> mail.to().equals("cy@example.com"))
            .findFirst()
            .orElseThrow()
            .header("List-Unsubscribe");
    return URI.create(header.replaceAll("[<>\\s]", "")).getPath();
  }

  /** Plain statements with no commands of psql's, so that a JDBC driver can run them. */
  private String dump() {
    String url = "postgresql://postgres@127.0.0.1:" + postgres.port() + "/" + database.name();
    return Program.start(
            Machine.program("pg_dump"), Map.of(), "--inserts", "--no-owner", "--encoding=UTF8", url)
        .awaitSuccess()
        .replace(database.name(), Release.DATABASE)
        .replaceAll("(?m)^--\n-- .*\n(--\n)?\n*|^\\\\(un)?restrict .*\n", "")
        .replaceAll(";\n{3,}", ";\n\n");
  }
}
