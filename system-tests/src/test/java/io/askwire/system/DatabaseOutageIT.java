package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The router outlives its database. */
class DatabaseOutageIT {
  @Test
  void captureResumesAfterPostgresRestarts() throws Exception {
    try (var postgres = Postgres.embedded(Map.of());
        var scenario = new Scenario(postgres)) {
      scenario.database.createTables();
      Program router = scenario.startRouter();
      scenario.database.askPopular("Before");
      scenario.settle();

      var console = new Console(scenario.console);
      console.perform("channels/mail/pause");
      postgres.stop();
      router.awaitThat(
          "it is unready", () -> scenario.console.get("/q/health/ready").status() == 503);
      JsonNode card = console.channel("mail");
      assertThat(card.path("state").asText()).isEqualTo("unknown");
      assertThat(Stream.of("paused", "backlog", "parked")).noneMatch(card::hasNonNull);
      assertThat(scenario.console.get("/").body()).contains("<dd class=\"backlog\">unknown</dd>");
      assertThat(scenario.console.get("/messages?q=1").body())
          .contains("the messages are unknown")
          .doesNotContain("on record");
      postgres.start();
      console.perform("channels/mail/resume");
      long question = scenario.database.askPopular("After");

      Sent sent = scenario.settle();
      assertThat(sent.mails()).hasSize(7).allMatch(mail -> mail.subject().endsWith("After"));
      assertThat(sent.posts()).containsExactly("Question " + question + " has 3 answers: After");
      router.awaitReady(scenario.console.port());
    }
  }
}
