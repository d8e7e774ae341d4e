package io.askwire.system.recovery;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Instance;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One router captures, the others stand by, and all of them deliver. */
class SeveralRoutersIT {
  private static final int MOST_IN_FLIGHT = 64;

  @AutoClose private static Scenario scenario;
  private static Database database;
  private static Instance leader;
  private static Instance standby;

  @BeforeAll
  static void startTwo() throws Exception {
    scenario = Scenario.withTables();
    database = scenario.database;
    leader = startRouter("streaming");
    standby = startRouter("standing by");
  }

  @Test
  void bothDeliverAndNoMailGoesTwice() throws Exception {
    long byLeader = mailsDelivered(leader);
    long byStandby = mailsDelivered(standby);
    scenario.smtp.delayReplies(Duration.ofMillis(20));
    database.askMany(600);

    Sent sent = scenario.settle();
    scenario.smtp.behave();
    assertThat(sent.recipients()).containsExactlyInAnyOrderElementsOf(Database.users(600));
    byLeader = mailsDelivered(leader) - byLeader;
    byStandby = mailsDelivered(standby) - byStandby;
    assertThat(byLeader + byStandby).as("with the marker's").isEqualTo(601);
    assertThat(List.of(byLeader, byStandby)).allMatch(count -> count > MOST_IN_FLIGHT);
  }

  @Test
  void theStandbyTakesOverFromADeadRouter() throws Exception {
    long question = database.ask("asker@example.com", "Across routers", "Who counts?");
    database.answer(question, "first@example.com", "One.");
    database.answer(question, "second@example.com", "Two.");
    scenario.settle();

    leader.program().kill();
    database.answer(question, "third@example.com", "Three.");
    leader = standby.awaitState("streaming");

    Sent sent = scenario.settle();
    assertThat(sent.recipients())
        .containsExactlyInAnyOrder("asker@example.com", "third@example.com");
    assertThat(sent.posts()).hasSize(1);
    standby = startRouter("standing by");
  }

  @Test
  void aFrozenRouterIsReplacedAndCommitsNothingWhenItWakes() throws Exception {
    int questions = 1500;
    Instance frozen = leader;
    long stored = scenario.outboxRows("true");
    try (Handle blocker = database.open().begin()) {
      // So that it freezes with a whole batch written, and only the checkpoint and commit to come.
      blocker.execute("lock router.checkpoint in exclusive mode");
      database.askMany(questions);
      await("the router is at the end of a batch")
          .until(() -> database.number("select count(*) from pg_locks where not granted") > 0);
      frozen.program().freeze();
      blocker.rollback();
    }

    leader = standby.awaitState("streaming");
    assertThat(scenario.settle().recipients().stream().sorted())
        .containsExactlyElementsOf(Database.users(questions).stream().sorted().toList());
    frozen.program().thaw();
    standby = frozen.awaitState("standing by");

    assertThat(scenario.settle().isEmpty()).isTrue();
    assertThat(scenario.outboxRows("true")).isEqualTo(stored + questions);
  }

  private static Instance startRouter(String state) {
    return scenario.launchAnother("router").awaitState(state);
  }

  private static long mailsDelivered(Instance router) {
    return new Console(router.http()).channel("mail").required("delivered").asLong();
  }
}
