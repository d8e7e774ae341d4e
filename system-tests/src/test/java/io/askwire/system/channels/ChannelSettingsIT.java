package io.askwire.system.channels;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import org.junit.jupiter.api.Test;

/** When a channel stores notifications. */
class ChannelSettingsIT {
  private static final String SMTP_URL = "ASKWIRE_SMTP_URL";

  @Test
  void aChannelStoresFromItsFirstUseUntilItIsSetToOff() throws Exception {
    try (var scenario = Scenario.withTables()) {
      scenario.settings.keySet().removeIf(name -> name.startsWith("TWITTER_"));
      Program router = scenario.startRouter();
      scenario.database.askPopular("The title");
      assertThat(scenario.settle().mails()).hasSize(7);
      assertThat(scenario.outboxRows("channel <> 'mail'")).as("never configured").isZero();
      router.stop();

      scenario.settings.remove(SMTP_URL);
      askDuringOneRun(scenario, "while-missing@example.com");
      scenario.settings.put(SMTP_URL, "off");
      askDuringOneRun(scenario, "while-off@example.com");

      scenario.settings.put(SMTP_URL, scenario.smtp.url());
      scenario.settings.putAll(scenario.x.settings());
      scenario.startRouter();
      Sent sent = scenario.settle();
      assertThat(sent.recipients()).containsExactly("while-missing@example.com");
      assertThat(sent.posts()).isEmpty();
    }
  }

  private static void askDuringOneRun(Scenario scenario, String email) {
    Program router = scenario.startRouter();
    scenario.database.ask(email, "The title", "The body.");
    scenario.awaitCaptured();
    router.stop();
  }
}
