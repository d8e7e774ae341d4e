package io.askwire.system.recovery;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Scenario;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A row that was logged while its table was not as the router needs it. */
class UnreadableRowIT {
  @Test
  void healthTheMetricAndResyncAgreeOnTheRemedy() throws Exception {
    try (var scenario = Scenario.withTables()) {
      var console = new Console(scenario.console);
      scenario.startRouter();

      scenario.database.run(
          """
          alter table question rename email to address;
          insert into question (address, text) values ('renamed@example.com', 'Why?');
          alter table question rename address to email
          """);

      await("capture has stopped")
          .until(() -> scenario.console.get("/q/health/ready").status() == 503);
      await("it stays so while capture tries again")
          .during(Duration.ofSeconds(2))
          .failFast(() -> scenario.console.get("/q/health/ready").status() == 200)
          .until(() -> console.metric("askwire_capture_needs_resync") == 1);
      String cause = "a row of question whose column email is missing";
      assertThat(scenario.console.get("/q/health/ready").body()).contains(cause, "askwire resync");

      assertThat(scenario.launch("resync").awaitSuccess()).contains(cause, "Done");
      assertThat(scenario.settle().recipients()).containsExactly("renamed@example.com");
      assertThat(console.metric("askwire_capture_needs_resync")).isZero();
    }
  }
}
