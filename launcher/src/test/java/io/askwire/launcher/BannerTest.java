package io.askwire.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.launcher.inbox.Inbox;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BannerTest {
  @Test
  void theCurlLineFitsTheSignInMode() {
    assertThat(banner(Map.of())).contains("\"email\"").doesNotContain("Bearer");
    assertThat(banner(Map.of("ASKWIRE_AUTH", "mail")))
        .contains("Authorization: Bearer $TOKEN", "http://localhost:8080/account")
        .doesNotContain("\"email\"");
  }

  @Test
  void saysWhatTheInboxHoldsAndForHowLong() throws IOException {
    try (var inbox = new Inbox(0, new Inbox.Receives(false, true))) {
      var settings = new Settings(Map.of("ASKWIRE_SMTP_URL", "smtp://127.0.0.1:1"));

      assertThat(Banner.text(settings, null, inbox)).contains("X posts only, until a restart");
    }
  }

  private static String banner(Map<String, String> environment) {
    return Banner.text(new Settings(environment), null, null);
  }
}
