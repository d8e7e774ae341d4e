package io.askwire.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @Test
  void suppliesEveryPartWhenSettingsAreMissingOrBlank() {
    var settings = new Settings(Map.of("ASKWIRE_SMTP_URL", " ", "TWITTER_ACCESS_TOKEN", ""));

    assertThat(List.of(settings.needsDatabase(), settings.needsMailServer(), settings.needsX()))
        .containsOnly(true);
    assertThat(settings.environmentWith(Map.of("ASKWIRE_SMTP_URL", "smtp://127.0.0.1:2525")))
        .containsEntry("ASKWIRE_SMTP_URL", "smtp://127.0.0.1:2525")
        .containsEntry("ASKWIRE_AUTH", "open")
        .containsEntry("TWITTER_ACCESS_TOKEN", "stand-in-for-the-inbox")
        .hasSize(6);
  }

  @Test
  void keepsEvenOneRealKeyAwayFromTheInboxAndFromDummyKeys() {
    var settings = new Settings(Map.of("TWITTER_ACCESS_TOKEN", "real"));

    assertThat(settings.needsX()).isFalse();
    assertThat(settings.environmentWith(Map.of()))
        .isEqualTo(Map.of("TWITTER_ACCESS_TOKEN", "real", "ASKWIRE_AUTH", "open"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"https://x.example", "http://localhost.example", "http://localhost@x.test"})
  void neverSendsDummyKeysOffThisMachine(String url) {
    assertThatThrownBy(() -> new Settings(Map.of("ASKWIRE_X_URL", url)))
        .hasMessageContaining("without the four TWITTER_* keys");
  }

  @Test
  void givesDummyKeysToTheUsersOwnLocalMockOfX() {
    var settings = new Settings(Map.of("ASKWIRE_X_URL", "http://127.0.0.1:9000"));

    assertThat(settings.needsX()).isFalse();
    assertThat(settings.environmentWith(Map.of()))
        .containsEntry("TWITTER_CONSUMER_KEY", "stand-in-for-the-inbox");
  }

  @Test
  void passesOffThrough() {
    var given = Map.of("ASKWIRE_X_URL", "OFF", "ASKWIRE_SMTP_URL", "off", "ASKWIRE_AUTH", "mail");
    var settings = new Settings(given);

    assertThat(settings.needsX() || settings.needsMailServer()).isFalse();
    assertThat(settings.environmentWith(Map.of())).isEqualTo(given);
  }

  @Test
  void refusesALoginThatNamesNoDatabase() {
    assertThatThrownBy(() -> new Settings(Map.of("ASKWIRE_DB_PASSWORD", "secret")))
        .hasMessageContaining("without ASKWIRE_DB_URL")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "0", "65536", "-1", "99999999999"})
  void namesTheSettingOfABadPort(String port) {
    assertThatThrownBy(() -> new Settings(Map.of("ASKWIRE_INBOX_PORT", port)).inbox())
        .hasMessage("ASKWIRE_INBOX_PORT must be a port from 1 to 65535, not '%s'", port);
  }

  @Test
  void refusesOnePortForTwoServers() throws Exception {
    String port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = String.valueOf(free.getLocalPort());
    }
    var settings = new Settings(Map.of("ASKWIRE_HTTP_PORT", port, "ASKWIRE_INBOX_PORT", port));

    assertThatThrownBy(() -> Address.requireFree(List.of(settings.app(), settings.inbox())))
        .hasMessageStartingWith("ASKWIRE_HTTP_PORT and ASKWIRE_INBOX_PORT are both " + port);
  }
}
