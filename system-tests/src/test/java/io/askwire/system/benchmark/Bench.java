package io.askwire.system.benchmark;

import static io.askwire.system.harness.Patience.await;

import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestMethodOrder;

/** One PostgreSQL with fsync on, a new database for each turn, and the report at the end. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class Bench {
  static Report report;
  private static Postgres postgres;

  Scenario scenario;

  @BeforeAll
  static void startPostgres() {
    report = new Report();
    postgres = Postgres.embedded(Map.of("fsync", "on"));
  }

  @BeforeEach
  void useMailAlone() throws IOException {
    scenario = new Scenario(postgres);
    scenario.settings.keySet().removeIf(name -> name.startsWith("TWITTER_"));
    scenario.settings.putAll(Options.ASKWIRE);
  }

  /** So that no turn pays for the vacuum or the checkpoint of an earlier one. */
  @AfterEach
  void dropDatabase() throws IOException {
    scenario.close();
    await("no slot is in use")
        .until(() -> postgres.admin().number("select count(*) from pg_stat_replication") == 0);
    postgres.admin().execute("drop database " + scenario.database.name() + " with (force)");
  }

  @AfterAll
  static void writeReport() throws IOException {
    postgres.close();
    report.write();
  }
}
