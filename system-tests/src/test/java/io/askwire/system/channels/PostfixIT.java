package io.askwire.system.channels;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Certificate;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Postfix;
import io.askwire.system.harness.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The mail channel against a real Postfix. */
class PostfixIT {
  @Test
  void aRateLimitAndADeniedRelayAreWaitedOutAndOnlyAnUnknownUserIsParked() throws Exception {
    var certificate = Certificate.issuedTo("ip:127.0.0.1");
    try (var scenario = Scenario.withTables();
        var postfix =
            new Postfix(
                certificate,
                scenario.smtp,
                """
                relay_domains = example.com, example.org
                relay_recipient_maps = regexp:{{/^(user|marker|abroad)/ OK}}
                smtpd_client_message_rate_limit = 20
                anvil_rate_time_unit = 2s
                """)) {
      scenario.settings.put("ASKWIRE_SMTP_URL", postfix.url());
      scenario.settings.put("JAVA_TOOL_OPTIONS", Certificate.trusting(certificate));
      scenario.startRouter();
      var console = new Console(scenario.console);

      scenario.database.ask("abroad@example.net", "Denied", "The body.");
      await("the relay is denied")
          .untilAsserted(
              () ->
                  assertThat(console.channel("mail").at("/lastError/reply").asText())
                      .contains("554 5.7.1", "Relay access denied"));
      assertThat(console.channel("mail").path("state").asText()).isEqualTo("down");

      scenario.database.ask("nobody@example.com", "Unknown", "The body.");
      scenario.database.askMany(50);
      scenario.awaitOutboxRows(50, "state = 'delivered'");
      assertThat(postfix.logLines("Message delivery request rate limit exceeded")).isPositive();
      assertThat(postfix.logLines(": connect from")).isLessThanOrEqualTo(32);

      await("Postfix has passed all on").until(() -> postfix.logLines("removed") == 50);
      postfix.restartWith("relay_domains = example.com, example.org, example.net");
      scenario.awaitOutboxRows(51, "state = 'delivered'");

      await("Postfix has passed all on").until(() -> scenario.smtp.mails().size() >= 51);
      assertThat(scenario.settle().recipients())
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(Database.users(50).stream(), Stream.of("abroad@example.net")).toList());
      assertThat(postfix.logLines("sasl_username=askwire")).isGreaterThanOrEqualTo(51);
      assertThat(
              scenario.database.strings(
                  "select recipient || ' ' || left(last_reply, 9) from router.outbox where state = 'parked'"))
          .containsExactly("nobody@example.com 550 5.1.1");
    }
  }
}
