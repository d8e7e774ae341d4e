package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.util.Map;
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

      postgres.stop();
      router.awaitThat(
          "it is unready", () -> scenario.console.get("/q/health/ready").status() == 503);
      postgres.start();
      long question = scenario.database.askPopular("After");

      Sent sent = scenario.settle();
      assertThat(sent.mails()).hasSize(7).allMatch(mail -> mail.subject().endsWith("After"));
      assertThat(sent.posts()).containsExactly("Question " + question + " has 3 answers: After");
      router.awaitReady(scenario.console.port());
    }
  }
}
