package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An operator follows the manual, with its narrowest grants. Debian's server has a pg_dump. */
class RolesAndBackupIT {
  @AutoClose private Postgres postgres;
  @AutoClose private Scenario scenario;
  private final Path backups = Machine.folder("backups");
  private Database database;
  private Manual manual;
  private Program app;

  @BeforeEach
  void grantWhatTheManualLists() throws Exception {
    postgres = Postgres.debian();
    scenario = new Scenario(postgres);
    database = scenario.database;
    manual = Manual.page("operations.md").forDatabase(database.name());

    database.run(manual.blockWith("CREATE ROLE askwire "));
    Programs.logInAs(scenario, "askwire");
    app = scenario.startApp();
    database.run(manual.blockWith("CREATE ROLE askwire_router "));
    Programs.logInAs(scenario, "askwire_router");
  }

  @Test
  void theGrantsSufficeForMailATakeoverARestoreAndAResync() throws Exception {
    Program leader = scenario.startRouter();
    var standby = scenario.launchAnother("router");
    long question = followedQuestion();
    assertThat(scenario.settle().recipients()).containsExactly("ann@example.com");
    standby.program().awaitLog("standing by");

    leader.kill();
    database.answer(question, "bob@example.com", "After the takeover.");
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrder("ann@example.com", "bob@example.com", "fan@example.com");

    standby.program().stop();
    database.answer(question, "cy@example.com", "Unread at the backup.");
    shell(manual.blockWith("pg_dump "));
    database.ask("lost@example.com", "After the backup", "The body.");
    app.stop();
    shell(manual.blockWith("pg_restore "));

    Programs.logInAs(scenario, "askwire");
    app = scenario.launch("app");
    Programs.logInAs(scenario, "askwire_router");
    Program router = scenario.launch("router");
    Programs.awaitCallForResync(router, scenario.console);
    assertThat(new Console(scenario.console).metric("askwire_capture_needs_resync")).isOne();
    scenario.launch("resync").awaitSuccess();
    router.awaitReady(scenario.console.port());
    app.awaitReady(scenario.app.port());
    scenario.app.create(
        "/question/" + question + "/answer",
        "{\"email\": \"di@example.com\", \"text\": \"Since.\"}");

    Sent sent = scenario.settle();
    assertThat(sent.recipients())
        .map(address -> address.replace("@example.com", ""))
        .containsExactlyInAnyOrder("ann", "cy", "fan", "ann", "di", "fan");
    assertThat(sent.posts()).containsExactly("Question 1 has 3 answers: Why?");
  }

  private long followedQuestion() {
    long question =
        scenario.app.create("/question", "{\"email\": \"ann@example.com\", \"text\": \"Why?\"}");
    String follow = "/subscription/follow/question/" + question + "?email=fan@example.com";
    assertThat(scenario.app.send("PUT", follow, "").status()).isEqualTo(204);
    return question;
  }

  private void shell(String commands) {
    var login =
        Map.of(
            "PGHOST",
            "127.0.0.1",
            "PGPORT",
            Integer.toString(postgres.port()),
            "PGUSER",
            "postgres",
            "BACKUPS",
            backups.toString());
    Program.start(Path.of("/bin/sh"), login, "-ec", "cd \"$BACKUPS\"; " + commands).awaitSuccess();
  }
}
