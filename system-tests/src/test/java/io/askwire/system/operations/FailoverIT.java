package io.askwire.system.operations;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import io.askwire.system.harness.WebhookServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The programs follow a promotion, with the manual's settings and its one role. */
class FailoverIT {
  private static final int UNREAD = 20;

  @AutoClose private Postgres primary;
  @AutoClose private Postgres standby;
  @AutoClose private Scenario scenario;
  @AutoClose private WebhookServer sink;
  private Manual manual;

  @BeforeEach
  void setUpAsTheManualSays() throws Exception {
    manual = Manual.page("scaling.md");
    primary = Postgres.embedded(Map.of());
    primary.admin().run("create role replicator login replication");
    primary.admin().run("select pg_create_physical_replication_slot('standby')");
    primary.configure(manual.blockWith("synchronized_standby_slots = 'standby'"));
    standby =
        primary.addStandby(
            manual
                .blockWith("primary_conninfo")
                .replace("host=db1 port=5432", "host=127.0.0.1 port=" + primary.port()));

    sink = new WebhookServer();
    scenario = new Scenario(primary);
    Database database = scenario.database;
    database.run(
        Manual.page("operations.md")
            .forDatabase(database.name())
            .blockWith("CREATE ROLE askwire "));
    Programs.logInAs(scenario, "askwire");
  }

  @Test
  void aFailoverLosesNothingThatTheStandbyHad() throws Exception {
    scenario.startApp();
    var relay =
        scenario.launchAnother(
            "relay", "--prefix", "qa", "--tables", "answer", "--no-schema", "--to", sink.url("/"));
    Program router = scenario.startRouter();
    relay.awaitReady();
    postPopular("Before");
    awaitSynchronisedSlots();
    assertThat(scenario.settle().mails()).hasSize(7);

    List<Program> readers = List.of(router, relay.program());
    readers.forEach(Program::freeze);
    IntStream.rangeClosed(1, UNREAD).forEach(n -> postPopular("Unread " + n));
    assertThat(scenario.outboxRows("true")).isEqualTo(8);
    awaitReplay();
    primary.crash();
    standby.admin().run("select pg_promote()");
    readers.forEach(Program::thaw);
    await("qa-app takes a post")
        .ignoreExceptionsInstanceOf(AssertionError.class)
        .until(() -> ask("After") > 0);

    Sent sent = scenario.settle();
    assertThat(sent.mails())
        .hasSize(7 * UNREAD + 1)
        .extracting(Mail::messageId)
        .doesNotHaveDuplicates();
    assertThat(sent.posts()).hasSize(UNREAD).doesNotHaveDuplicates();
    await("the relay is done").until(() -> sink.callsWith("").size() >= 3 * (UNREAD + 1));
    assertThat(sink.callsWith(""))
        .extracting(call -> call.json().requiredAt("/after/id").asText())
        .containsExactlyInAnyOrderElementsOf(scenario.database.strings("select id from answer"));
  }

  private long ask(String text) {
    return scenario
        .app
        .with("Idempotency-Key", text)
        .create("/question", Json.write(Map.of("email", "asker@example.com", "text", text)));
  }

  private void postPopular(String text) {
    String answers = "/question/" + ask(text) + "/answer";
    for (String author : List.of("first", "second", "third")) {
      scenario.app.create(
          answers, Json.write(Map.of("email", author + "@example.com", "text", text)));
    }
  }

  /** A copy counts once its slot has moved on. Left alone, PostgreSQL takes up to a minute. */
  private void awaitSynchronisedSlots() {
    String safeSlots = manual.blockWith("WHERE synced");
    await("the standby has both slots")
        .until(
            () -> {
              primary.admin().run("select pg_log_standby_snapshot()");
              scenario.database.run(
                  "update router.heartbeat set beat_at = now(); update askwire_relay.heartbeat set beat_at = now()");
              standby.admin().run("select pg_reload_conf()");
              return standby.admin().strings(safeSlots).size() == 2;
            });
  }

  private void awaitReplay() {
    long written = primary.admin().number("select pg_current_wal_lsn() - '0/0'");
    await("the standby has it all")
        .until(() -> standby.admin().number("select pg_last_wal_replay_lsn() - '0/0'") >= written);
  }
}
