package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Mailpit;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import org.junit.jupiter.api.Test;

/** The README's four posts, with servers that Askwire does not bring. */
class DemoIT {
  @Test
  void alsoGivesFiveEventsOnDebiansPostgresWithMailpitAndRabbitMq() throws Exception {
    try (var mailpit = new Mailpit();
        var postgres = Postgres.debian();
        var scenario = new Scenario(postgres)) {
      scenario.useRabbitMq();
      scenario.settings.put("ASKWIRE_SMTP_URL", mailpit.url());
      // The router starts beside qa-app, so it has to wait for the tables.
      Program router = scenario.launch("router");
      scenario.startApp();
      router.awaitReady(scenario.console.port());

      var demo = new Demo(Machine.PROJECT, scenario.app);
      demo.ask();
      demo.answerThreeTimes();
      Sent sent = scenario.settle();

      assertThat(mailpit.messages())
          .extracting(message -> message.at("/To/0/Address").asText())
          .filteredOn(address -> !address.equals(Scenario.MARKER))
          .containsExactlyInAnyOrderElementsOf(Demo.RECIPIENTS);
      assertThat(sent.posts()).containsExactly(Demo.POST);
      assertThat(sent.eventKeys())
          .containsExactly(
              "question.created",
              "answer.created",
              "answer.created",
              "answer.created",
              "question.popular");
    }
  }
}
