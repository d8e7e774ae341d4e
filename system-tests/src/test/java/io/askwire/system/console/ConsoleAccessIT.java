package io.askwire.system.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Certificate;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer.Security;
import io.askwire.system.harness.SmtpServer.Step;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A router that listens beyond loopback, has secrets to keep, and purges early. */
class ConsoleAccessIT {
  private static final String TOKEN = "the-console's+own/token";
  private static final String PASSWORD = "smtp-pass/word";

  @AutoClose private static Scenario scenario;
  private static Console console;
  private static Program router;

  @BeforeAll
  static void configure() throws Exception {
    scenario = Scenario.withTables();
    scenario.settings.put("ASKWIRE_ROUTER_HOST", "0.0.0.0");
    scenario.settings.put("ASKWIRE_ROUTER_TOKEN", TOKEN);
    scenario.settings.put("ASKWIRE_KEEP_DELIVERED", "2s");
    scenario.settings.put(
        "ASKWIRE_SMTP_URL",
        scenario.smtp.url().replace("//", "//askwire:" + URLEncoder.encode(PASSWORD, UTF_8) + "@"));
    var certificate = Certificate.issuedTo("ip:127.0.0.1");
    scenario.smtp.secure(Security.STARTTLS, certificate);
    scenario.settings.put("JAVA_TOOL_OPTIONS", Certificate.trusting(certificate));
    console = new Console(scenario.console.with("Authorization", "Bearer " + TOKEN));
    router = scenario.startRouter();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/messages", "/api/status", "/api/messages", "/api/parked-changes"})
  void readingNeedsTheToken(String path) {
    assertThat(scenario.console.get(path).status()).isEqualTo(401);
    for (String wrong : List.of("Bearer " + TOKEN + "x", "Bearer", basic("wrong"))) {
      assertThat(scenario.console.with("Authorization", wrong).get(path).status())
          .as(wrong)
          .isEqualTo(401);
    }
    assertThat(scenario.console.with("Authorization", "Basic a").get(path).status())
        .as("not base64")
        .isEqualTo(400);
    assertThat(console.http().with("Host", "router.example").get(path).status()).isEqualTo(200);
    assertThat(scenario.console.with("Authorization", basic(TOKEN)).get(path).status())
        .isEqualTo(200);
  }

  @Test
  void actingNeedsTheTokenAndTheConsolesOwnPage() {
    Http otherSitesForm =
        scenario
            .console
            .with("Authorization", basic(TOKEN))
            .with("Origin", "https://other.example");

    assertThat(scenario.console.post("/api/channels/x/pause").status()).isEqualTo(401);
    assertThat(otherSitesForm.post("/channels/x/pause").status()).isEqualTo(403);
    assertThat(console.channel("x").required("paused").asBoolean()).isFalse();
  }

  @Test
  void aServerThatQuotesSecretsGetsNoneShownAndOnlyFinishedMessagesArePurged() throws Exception {
    String xSecret = scenario.x.settings().get("TWITTER_ACCESS_TOKEN_SECRET");
    scenario.smtp.refuse(
        Step.RECIPIENT,
        "first@example.com",
        String.join(" ", "550 5.1.1 Not for", PASSWORD, TOKEN, xSecret));
    scenario.database.askPopular("The title");
    assertThat(scenario.settle().mails()).hasSize(6);

    assertThat(router.log() + console.allThatIsShown())
        .contains("550 5.1.1 Not for ***")
        .doesNotContain("smtp-pass", "+own", "secret=2");
    scenario.awaitOutboxRows(0, "state = 'delivered'");
    assertThat(console.lookUp("first@example.com")).hasSize(1);
    assertThat(console.perform("channels/mail/discard")).isOne();
    scenario.awaitOutboxRows(0, "true");
  }

  @Test
  void restartedWithoutATokenItIsClosedAndKeepsAPause() throws Exception {
    try (var other = Scenario.withTables()) {
      Program onLoopback = other.startRouter();
      new Console(other.console).perform("channels/mail/pause");
      onLoopback.stop();
      other.settings.put("ASKWIRE_ROUTER_HOST", "0.0.0.0");
      other.startRouter().awaitLog("ASKWIRE_ROUTER_TOKEN");

      other.database.askPopular("The title");
      other.awaitOutboxRows(1, "channel = 'x' and state = 'delivered'");

      assertThat(other.console.get("/api/messages").status()).isEqualTo(403);
      assertThat(other.console.with("Host", "localhost").get("/").status()).isEqualTo(403);
      assertThat(other.console.post("/api/channels/mail/resume").status()).isEqualTo(403);
      assertThat(new Console(other.console).metric("askwire_channel_backlog{channel=\"mail\"}"))
          .isEqualTo(7);
      assertThat(other.smtp.mails()).isEmpty();
    }
  }

  private static String basic(String password) {
    return "Basic " + Base64.getEncoder().encodeToString(("anyone:" + password).getBytes(UTF_8));
  }
}
