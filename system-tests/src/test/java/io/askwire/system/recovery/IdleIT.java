package io.askwire.system.recovery;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import org.junit.jupiter.api.Test;

/** PostgreSQL 14 streams every commit, even one that has no row for the reader. */
class IdleIT {
  @Test
  void anIdleRouterWritesOnlyItsHeartbeatAndACheckpointForEach() throws Exception {
    try (var postgres = Postgres.oldestSupported();
        var scenario = new Scenario(postgres)) {
      scenario.database.createTables();
      scenario.startRouter();
      scenario.database.ask("ada@example.com", "The title", "The body.");
      assertThat(scenario.settle().mails()).hasSize(1);

      long first = transactionAtNextBeat(scenario.database);

      assertThat(transactionAtNextBeat(scenario.database) - first)
          .as("with room for autovacuum")
          .isBetween(2L, 10L);
    }
  }

  private static long transactionAtNextBeat(Database database) {
    String lastBeat = "select xmin::text::bigint from router.heartbeat";
    long before = database.number(lastBeat);
    return await("the next heartbeat").until(() -> database.number(lastBeat), now -> now > before);
  }
}
