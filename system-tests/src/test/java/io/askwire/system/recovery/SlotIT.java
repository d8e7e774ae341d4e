package io.askwire.system.recovery;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The slot holds no log that is not needed, and its loss is noticed and made good. */
class SlotIT {
  @AutoClose private static Postgres postgres;
  @AutoClose private static Scenario scenario;
  private static Database database;
  private static String slot;
  private static Program router;

  @BeforeAll
  static void start() throws Exception {
    postgres = Postgres.embedded(Map.of());
    scenario = new Scenario(postgres);
    database = scenario.database;
    database.createTables();
    slot = "askwire_" + database.name();
    scenario.useRabbitMq();
    router = scenario.startRouter();
  }

  @Test
  void itAdvancesPastOtherTablesOtherDatabasesAndMailForADeadServer() throws Exception {
    scenario.smtp.down();
    database.askMany(3);
    String filler = "create table filler as select generate_series(1, 50000)";
    database.execute(filler);
    postgres.createDatabase().execute(filler);
    String written = database.strings("select pg_current_wal_lsn()::text").get(0);

    await("the slot holds none of that")
        .until(
            () -> {
              // What a server does by itself every 15 s, and a slot needs in order to let go.
              database.strings("select pg_log_standby_snapshot()::text");
              return slots("restart_lsn >= '" + written + "'") == 1;
            });

    scenario.smtp.up();
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(3));
  }

  @Test
  void afterADroppedSlotAResyncNotifiesWhatWasMissedAndNothingElse() throws Exception {
    long untouched = database.askPopular("Untouched");
    database.answer(
        database.ask(" Mixed@Example.com", null, "\n Untitled\nand untidy"), "A@b.example", "Hi");
    long edited = database.ask("editor@example.com", "Edited", "Before.");
    long doomed = database.ask("doomed@example.com", "Doomed", "Soon gone.");
    database.answer(doomed, "with-it@example.com", "Gone with it.");
    long rising = database.ask("riser@example.com", "Rising", "Two so far.");
    long first = database.answer(rising, "one@example.com", "One.");
    database.answer(rising, "two@example.com", "Two.");
    long level = database.ask("level@example.com", "Level", "Stays at two.");
    long replaced = database.answer(level, "old@example.com", "Replaced.");
    database.answer(level, "kept@example.com", "Kept.");
    scenario.settle();

    dropSlot();
    awaitUnready("is gone");
    database.execute("update question set text = 'After.' where id = ?", edited);
    database.execute("delete from question where id = ?", doomed);
    database.execute("update answer set text = 'One, edited.' where id = ?", first);
    long third = database.answer(rising, "three@example.com", "Three.");
    database.execute("update answer set accepted = true where id = ?", third);
    database.answer(level, "new@example.com", "The replacement.");
    database.execute("delete from answer where id = ?", replaced);
    database.answer(untouched, "fourth@example.com", "A fourth.");
    database.execute(
        "insert into question (email, text, imported) values ('i@example.com', 'Imported', true)");

    assertThat(resync()).contains("is gone", "through the rules: 10");
    Sent sent = scenario.settle();
    assertThat(sent.recipients())
        .map(address -> address.replace("@example.com", ""))
        .containsExactlyInAnyOrder(
            "editor", "one", "riser", "three", "riser", "three", "new", "level", "fourth", "asker");
    assertThat(sent.posts()).singleElement().asString().contains("Rising");
    assertThat(sent.eventKeys())
        .containsExactlyInAnyOrder(
            "question.edited",
            "question.deleted",
            "answer.deleted",
            "answer.deleted",
            "answer.edited",
            "answer.created",
            "answer.created",
            "answer.created",
            "question.popular");
    assertThat(List.of(rising, level, untouched))
        .map(scenario::answerCount)
        .containsExactly(3L, 2L, 4L);
    assertThat(slots("failover")).isEqualTo(1);

    assertThat(resync()).contains("Nothing to resync");
    database.execute("update router.question set answer_count = 9 where id = ?", level);
    assertThat(resync("--force")).contains("through the rules: 0");
    assertThat(scenario.settle().isEmpty()).isTrue();
    assertThat(scenario.answerCount(level)).isEqualTo(2);
  }

  @Test
  void anInvalidatedSlotIsNoticed() throws Exception {
    router.freeze();

    database.execute("alter system set max_slot_wal_keep_size = 0");
    database.strings("select pg_reload_conf()::text");
    await("the slot is invalidated")
        .until(
            () -> {
              database.execute(
                  "select pg_logical_emit_message(false, 'filler', ''), pg_switch_wal()");
              database.execute("checkpoint");
              return slots("wal_status = 'lost'") == 1;
            });
    database.execute("alter system reset max_slot_wal_keep_size");
    database.strings("select pg_reload_conf()::text");
    database.ask("missed@example.com", "Missed", "Written with no slot to read it.");
    router.thaw();

    awaitUnready("was invalidated");
    resync();
    assertThat(scenario.settle().recipients()).containsExactly("missed@example.com");
  }

  @Test
  void aTableThatLeftThePublicationIsNoticedThoughItIsPutBack() throws Exception {
    String odd =
        "insert into question (email, text, tags) values (?, 'Odd tags', '{{a,b},{c,null}}')";
    database.execute(odd, "logged@example.com");
    assertThat(scenario.settle().recipients()).containsExactly("logged@example.com");

    try (Handle session = database.open().begin()) {
      session.execute("alter publication " + slot + " drop table question");
      session.execute(odd, "unlogged@example.com");
      session.execute("alter publication " + slot + " add table question");
      session.commit();
    }

    awaitUnready("has a publication that was altered");
    resync();
    assertThat(scenario.settle().recipients()).containsExactly("unlogged@example.com");
  }

  @Test
  void aRecreatedSlotIsNoticedAndAResyncSurvivesAKillAndConcurrentWrites() throws Exception {
    int missed = 3000;
    dropSlot();
    database.askMany(missed);
    database.strings(
        "select slot_name from pg_create_logical_replication_slot(?, 'pgoutput')", slot);
    awaitUnready("was re-created");
    scenario.smtp.down(); // No mail is in flight at the kill, so any repeat is the resync's.

    String counted =
        "select coalesce(max(changes), 0) from router.resync where finished_at is null";
    try (Handle blocker = database.open().begin()) {
      // Holds the router up at the last missed question, which it has to write down.
      blocker.execute("select pg_advisory_xact_lock(1)");
      database.execute(
          """
          create function hold() returns trigger language plpgsql as
            $$ begin perform pg_advisory_xact_lock(1); return new; end $$""");
      database.execute(
          "create trigger hold before insert on router.question for each row when (new.email = 'user3000@example.com') execute function hold()");
      Program command = scenario.launch("resync");
      await("the resync is under way").until(() -> database.number(counted) > 0);
      database.ask("during@example.com", "During", "Written while it runs.");
      router.kill();
      blocker.rollback();
      command.awaitSuccess();
      assertThat(command.log()).contains("No router is running");
    }
    database.execute("drop function hold cascade");
    scenario.smtp.up();
    router = scenario.startRouter();

    assertThat(scenario.settle().recipients().stream().sorted())
        .containsExactlyElementsOf(
            Stream.concat(Database.users(missed).stream(), Stream.of("during@example.com"))
                .sorted()
                .toList());
  }

  private static void dropSlot() {
    await("the slot is dropped before the router has it again")
        .ignoreExceptions()
        .untilAsserted(
            () ->
                database.strings(
                    "select pg_terminate_backend(active_pid, 5000)::text, pg_drop_replication_slot(slot_name) from pg_replication_slots"));
  }

  private static void awaitUnready(String reason) {
    await("the router says that its slot " + reason)
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> {
              Http.Response health = scenario.console.get("/q/health/ready");
              assertThat(health.status()).isEqualTo(503);
              assertThat(health.body()).contains(slot + " " + reason, "askwire resync");
            });
    assertThat(new Console(scenario.console).metric("askwire_capture_needs_resync")).isEqualTo(1);
  }

  private static String resync(String... options) {
    Program command =
        scenario.launch(
            Stream.concat(Stream.of("resync"), Stream.of(options)).toArray(String[]::new));
    return command.awaitSuccess();
  }

  private static long slots(String condition) {
    return database.number("select count(*) from pg_replication_slots where " + condition);
  }
}
