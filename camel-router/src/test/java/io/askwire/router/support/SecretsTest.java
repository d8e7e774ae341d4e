package io.askwire.router.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private final Secrets secrets =
      new Secrets(
          Map.of(
              "ASKWIRE_SMTP_URL", "smtp://qa:p%40ss@mail.example.com",
              "TWITTER_ACCESS_TOKEN", "local",
              "CHAT_WEBHOOK_URL", "https://chat.example.com/hooks/T0/B1/s3cr3t",
              "ASKWIRE_PUBLIC_URL", "https://example.com/our/questions/site"));

  @ParameterizedTest
  @CsvSource({
    "535 p@ss is wrong, 535 *** is wrong",
    "token local at localhost, token *** at localhost",
    "POST https://chat.example.com/hooks/T0/B1/s3cr3t failed, POST https://chat.example.com/*** failed",
    "amqp://bob:unknown@host/?accessToken=abc&x=1, amqp://bob:***@host/?accessToken=***&x=1",
    "https://example.com/our/questions/site, https://example.com/our/questions/site"
  })
  void onlySecretsAreHidden(String text, String shown) {
    assertThat(secrets.hideIn(text)).isEqualTo(shown);
  }
}
