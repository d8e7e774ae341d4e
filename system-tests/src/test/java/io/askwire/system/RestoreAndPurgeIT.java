package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the router makes of a restore and of a purge. */
class RestoreAndPurgeIT {
  private static final String AS_ADMIN = "{\"email\": \"root@example.com\"}";
  private static final String SECRET = "hunter2";

  @AutoClose private static Scenario scenario;
  private static Database database;
  private static Program router;

  @BeforeAll
  static void start() throws Exception {
    scenario = new Scenario(Postgres.shared());
    database = scenario.database;
    scenario.useRabbitMq();
    scenario.settings.put("ASKWIRE_ADMINS", "root@example.com");
    Files.writeString(
        scenario.copyRoutes().resolve("broken.yaml"),
        """
        - route:
            id: broken
            from:
              uri: change:*.created,*.edited
              steps:
                - filter:
                    simple: "${body.question.email} == 'leak@example.com'"
                    steps:
                      - throwException: {exceptionType: java.lang.IllegalStateException, message: Broken}
                      - to: cloudevent:json
                      - to: outbox:rabbitmq
        """);
    scenario.startApp();
    router = scenario.startRouter();
  }

  @Test
  void aRestoreTellsTheBrokerAloneAndRepeatsNoMilestone() throws Exception {
    long question = database.askPopular("Popular");
    database.execute("delete from answer where id = (select max(id) from answer)");
    database.execute("update answer set accepted = true where id = (select max(id) from answer)");
    database.execute("delete from question where id = ?", question);
    scenario.settle();
    router.close();
    router = scenario.startRouter();

    post("/question/" + question + "/restore");

    Sent restored = scenario.settle();
    assertThat(restored.eventKeys())
        .containsExactly("question.restored", "answer.restored", "answer.restored");
    assertThat(restored.mails()).isEmpty();

    database.answer(question, "cy@example.com", "A third again.");

    Sent answered = scenario.settle();
    assertThat(answered.eventKeys()).containsExactly("answer.created");
    assertThat(answered.mails()).hasSize(2).allMatch(mail -> mail.text().contains("Popular"));
    assertThat(answered.posts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"question", "deleted question", "answer", "version"})
  void afterAPurgeNoTableHoldsTheTextAndNothingThatWaitedIsSent(String what) throws Exception {
    var console = new Console(scenario.console);
    List.of("mail", "rabbitmq")
        .forEach(channel -> console.perform("channels/" + channel + "/pause"));
    boolean inAnswer = what.equals("answer");
    long question =
        scenario.app.create(
            "/question",
            "{\"email\": \"leak@example.com\", \"text\": \"Use %s\"}"
                .formatted(inAnswer ? "this" : SECRET));
    long answer = database.answer(question, "bob@example.com", inAnswer ? SECRET : "Thanks");
    switch (what) {
      case "deleted question" -> database.execute("delete from question where id = ?", question);
      case "version" -> {
        database.execute("update question set tags = '{leak}' where id = ?", question);
        database.execute(
            "update question set title = null, text = 'Use a vault' where id = ?", question);
      }
      default -> {}
    }
    scenario.awaitCaptured();
    assertThat(tablesWithSecret()).contains("router.outbox", "router.parked_change");

    String part =
        switch (what) {
          case "answer" -> "/answer/" + answer;
          case "version" ->
              "/revision/"
                  + database.number(
                      "select min(id) from askwire_app.revision where question_id = ?", question);
          default -> "";
        };
    post("/question/" + question + part + "/purge");
    scenario.awaitCaptured();

    assertThat(tablesWithSecret()).isEmpty();
    assertThat(console.lookUp(question))
        .anyMatch(message -> message.path("reason").asText().contains("purged"));
    List.of("mail", "rabbitmq")
        .forEach(channel -> console.perform("channels/" + channel + "/resume"));
    Sent sent = scenario.settle();
    assertThat(sent.mails())
        .hasSize(inAnswer || what.equals("version") ? 1 : 0)
        .noneMatch(mail -> mail.text().contains(SECRET));
    assertThat(sent.events()).noneMatch(event -> event.body().toString().contains(SECRET));
  }

  @Test
  void aMalformedPurgeInTheLogStopsNothing() throws Exception {
    database.run(
        "select pg_logical_emit_message(true, 'askwire.purge', content) from unnest('{oops,null,\"{}\"}'::text[] || 'null'::text) content where content is not null");
    database.ask("ann@example.com", "After", "The body.");

    assertThat(scenario.settle().recipients()).containsExactly("ann@example.com");
  }

  private static void post(String path) {
    Http.Response reply = scenario.app.send("POST", path, AS_ADMIN);
    assertThat(reply.status()).as(reply.body()).isBetween(200, 204);
  }

  private static List<String> tablesWithSecret() {
    return database
        .strings(
            "select schemaname || '.' || tablename from pg_tables where schemaname in ('public', 'askwire_app', 'router')")
        .stream()
        .filter(
            table ->
                database.number(
                        "select count(*) from " + table + " any_row where any_row::text like ?",
                        "%" + SECRET + "%")
                    > 0)
        .toList();
  }
}
