package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Mailpit;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The README's four posts, through qa-app and the router. */
class DemoIT {
  private static final List<String> RECIPIENTS =
      List.of(
          "asker@example.com",
          "asker@example.com",
          "asker@example.com",
          "asker@example.com",
          "first@example.com",
          "second@example.com",
          "third@example.com");
  private static final String POST =
      "Question 1 has 3 answers: How do I read PostgreSQL's log from Java?";

  @Test
  void givesSevenMailsAndOnePost() throws Exception {
    try (var scenario = new Scenario(Postgres.shared())) {
      Sent sent = runDemo(scenario);

      assertThat(sent.recipients()).containsExactlyInAnyOrderElementsOf(RECIPIENTS);
      assertThat(sent.posts()).containsExactly(POST);
    }
  }

  @Test
  void alsoGivesFiveEventsOnDebiansPostgresWithMailpitAndRabbitMq() throws Exception {
    try (var mailpit = new Mailpit();
        var postgres = Postgres.debian();
        var scenario = new Scenario(postgres)) {
      scenario.useRabbitMq();
      scenario.settings.put("ASKWIRE_SMTP_URL", mailpit.url());

      Sent sent = runDemo(scenario);

      assertThat(mailpit.messages())
          .extracting(message -> message.at("/To/0/Address").asText())
          .filteredOn(address -> !address.equals(Scenario.MARKER))
          .containsExactlyInAnyOrderElementsOf(RECIPIENTS);
      assertThat(sent.posts()).containsExactly(POST);
      assertThat(sent.eventKeys())
          .containsExactly(
              "question.created",
              "answer.created",
              "answer.created",
              "answer.created",
              "question.popular");
    }
  }

  /** The router starts beside qa-app, so it has to wait for the tables. */
  private static Sent runDemo(Scenario scenario) throws Exception {
    Program router = scenario.launch("router");
    scenario.startApp();
    router.awaitReady(scenario.console.port());

    scenario.app.create("/question/", sample("create-question.json"));
    for (int n = 1; n <= 3; n++) {
      scenario.app.create("/question/1/answer", sample("create-answer" + n + ".json"));
    }
    return scenario.settle();
  }

  private static String sample(String name) throws IOException {
    return Files.readString(Machine.PROJECT.resolve("src/test/resources/messages").resolve(name));
  }
}
