package io.askwire.system;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer;
import org.junit.jupiter.api.BeforeEach;

/** For tests that need no settings of their own: they share one router, and write by SQL. */
abstract class OnSharedRouter {
  static final String ASKER = "asker@example.com";
  static final String HELPER = "helper@example.com";

  private static Scenario shared;

  Scenario scenario;
  Database database;
  SmtpServer smtp;

  @BeforeEach
  void startFromQuiet() throws Exception {
    scenario = sharedScenario();
    database = scenario.database;
    smtp = scenario.smtp;
    smtp.behave();
    scenario.settle();
  }

  /** A question by {@link #ASKER} whose own notifications are over. */
  long settledQuestion() throws Exception {
    long question = database.ask(ASKER, "The title", "The body.");
    scenario.settle();
    return question;
  }

  private static Scenario sharedScenario() throws Exception {
    if (shared == null) {
      var started = Scenario.withTables();
      started.startRouter();
      shared = started;
    }
    return shared;
  }
}
