package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rows from before the router's first start build aggregates and notify nobody. */
class FirstStartIT {
  private static final int QUESTIONS = 20_000;

  @Test
  void anInterruptedSnapshotStartsAgainAndStaysSilent() throws Exception {
    try (var scenario = Scenario.withTables()) {
      Database database = scenario.database;
      database.askMany(QUESTIONS);
      // Question n has n % 4 answers.
      database.execute(
          "insert into answer (question_id, email, text) select id, 'old@example.com', 'Old'"
              + " from question, generate_series(1, id % 4)");

      Program first = scenario.launch("router");
      first.awaitThat("the snapshot is begun", () -> aggregates(database) > 0).kill();
      assertThat(wrongAggregates(database)).as("the snapshot was cut short").isPositive();
      database.execute("delete from question where id between 10 and 100");
      database.execute("delete from answer where question_id = 7");
      scenario.startRouter();

      assertThat(scenario.settle()).matches(Sent::isEmpty);
      assertThat(wrongAggregates(database)).isZero();

      for (long question : List.of(1L, 2L, 3L, 7L, 7L, 7L)) {
        database.answer(question, "new@example.com", "New");
      }
      Sent sent = scenario.settle();
      assertThat(sent.mails()).hasSize(12);
      assertThat(sent.recipients())
          .containsOnly(
              "new@example.com",
              "user1@example.com",
              "user2@example.com",
              "user3@example.com",
              "user7@example.com");
      assertThat(sent.posts())
          .containsExactlyInAnyOrder(
              "Question 2 has 3 answers: Question 2", "Question 7 has 3 answers: Question 7");
    }
  }

  @Test
  void aKillRightAfterTheFirstStartDoesNotSilenceLaterRows() throws Exception {
    try (var scenario = Scenario.withTables()) {
      scenario.startRouter().kill();

      scenario.database.askMany(1);
      scenario.startRouter();

      assertThat(scenario.settle().recipients()).isEqualTo(Database.users(1));
    }
  }

  private static long aggregates(Database database) {
    return database.number("select count(*) from router.question");
  }

  private static long wrongAggregates(Database database) {
    return database.number(
        """
        select count(*)
        from (select q.id, count(a.id) as answers
              from question q left join answer a on a.question_id = q.id group by q.id) truth
        full join router.question kept using (id)
        where truth.answers is distinct from kept.answer_count
           or truth.answers is distinct from kept.peak_answer_count
        """);
  }
}
