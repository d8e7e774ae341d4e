package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.askwire.app.harness.App;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartIT extends SharedApp {
  @ParameterizedTest
  @CsvSource({
    "ASKWIRE_AUTH, ldap, oidc or open",
    "ASKWIRE_AUTH, oidc, ASKWIRE_OIDC_ISSUER",
    "ASKWIRE_ALLOWED_DOMAINS, https://example.com, ASKWIRE_ALLOWED_DOMAINS",
    "ASKWIRE_ADMINS, ann, ASKWIRE_ADMINS",
    "ASKWIRE_HOST, 0.0.0.0, ASKWIRE_OPEN_TO_NETWORK=true",
    "ASKWIRE_HTTP_PORT, 80800, ASKWIRE_HTTP_PORT",
    "ASKWIRE_PUBLIC_URL, ask.example.com, ASKWIRE_PUBLIC_URL",
    "ASKWIRE_DB_URL, '', ASKWIRE_DB_URL",
    "ASKWIRE_DB_URL, postgres://ann:secret@localhost/db, jdbc:postgresql://",
    "ASKWIRE_DB_URL, jdbc:postgresql://localhost:99999/db?password=secret, ASKWIRE_DB_URL",
    "ASKWIRE_DB_PASSWORD, secret, ASKWIRE_DB_PASSWORD"
  })
  void aWrongSettingGetsOneLine(String name, String value, String advice) throws IOException {
    assertRefused(Map.of(name, value), advice);
  }

  @Test
  void aTakenPortGetsOneLine() throws IOException {
    String taken = Integer.toString(URI.create(app.url("")).getPort());
    assertRefused(Map.of("ASKWIRE_HTTP_PORT", taken), "free the port");
  }

  @Test
  void listeningOnTheNetworkNeedsAPublicUrl() throws IOException {
    assertRefused(
        Map.of("ASKWIRE_HOST", "0.0.0.0", "ASKWIRE_OPEN_TO_NETWORK", "true"), "ASKWIRE_PUBLIC_URL");
  }

  @Test
  void aSecondInstanceLinksToItsPublicUrlPurgesOldKeysAndLogsOneLine() throws Exception {
    postgres.execute(
        """
        insert into askwire_app.idempotency_key
        select i, '', i, now() - interval '2 days' from generate_series(1, 10001) i
        """);
    app.post("/question", POST, "Idempotency-Key", "k").json(201);

    try (App second =
        new App(postgres, Map.of("ASKWIRE_PUBLIC_URL", "https://example.com:443/ask/"))) {
      second.awaitReady();
      Reply retried =
          second.post("/question", POST, "Idempotency-Key", "k", "Origin", "https://example.com");

      assertThat(retried.header("Location")).isEqualTo("https://example.com:443/ask/question/1");
      await().until(() -> postgres.count("askwire_app.idempotency_key") == 1);
      assertThat(second.log()).singleElement().asString().contains("ready");
    }
  }

  private static void assertRefused(Map<String, String> settings, String advice)
      throws IOException {
    try (App refused = new App(postgres, settings)) {
      assertThat(refused.awaitExit()).isEqualTo(1);
      assertThat(refused.log())
          .singleElement()
          .asString()
          .contains(advice)
          .doesNotContain("secret", "Exception");
    }
  }
}
