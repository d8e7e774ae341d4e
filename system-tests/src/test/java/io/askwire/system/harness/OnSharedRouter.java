package io.askwire.system.harness;

import org.junit.jupiter.api.BeforeEach;

/** For tests that need no settings of their own: they share one router, and write by SQL. */
public abstract class OnSharedRouter {
  protected static final String ASKER = "asker@example.com";
  protected static final String HELPER = "helper@example.com";

  private static Scenario shared;

  protected Scenario scenario;
  protected Database database;
  protected SmtpServer smtp;

  @BeforeEach
  protected void startFromQuiet() throws Exception {
    scenario = sharedScenario();
    database = scenario.database;
    smtp = scenario.smtp;
    smtp.behave();
    scenario.settle();
  }

  /** A question by {@link #ASKER} whose own notifications are over. */
  protected long settledQuestion() throws Exception {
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
