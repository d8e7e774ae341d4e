package io.askwire.router.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.channel.mail.SmtpConnection.Stage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmtpFailureTest {
  @ParameterizedTest
  @CsvSource({
    "SENDER, 550, 5.7.1 not allowed, ChannelDown",
    "RECIPIENT, 550, 5.1.1 no such user, Refused",
    "RECIPIENT, 552, 5.2.2 mailbox full, Refused",
    "RECIPIENT, 451, 4.7.1 greylisted, TryAgain",
    "RECIPIENT, 530, 5.7.0 authentication required, TryAgain",
    "RECIPIENT, 553, 5.7.1 <qa@example.com>: Sender address rejected: not owned by user, TryAgain",
    "RECIPIENT, 554, 5.7.1 <a@elsewhere.example>: Relay access denied, Refused",
    "CONTENT, 554, 5.7.1 looks like spam, Refused",
    "CONTENT, 0, connection reset, TryAgain"
  })
  void onlyAFaultOfTheMailItselfParksIt(Stage stage, int code, String text, String outcome) {
    assertThat(new SmtpFailure(stage, code, code + " " + text).outcome().getClass().getSimpleName())
        .isEqualTo(outcome);
  }
}
