package io.askwire.router.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.channel.mail.SmtpConnection.Stage;
import io.askwire.router.outbox.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpFailureTest {
  /** Servers differ in the stage at which they say these. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "550 5.4.5 Daily user sending limit exceeded",
        "550-5.4.5 Daily user sending limit exceeded. For more information\n550 5.4.5 see the help pages",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "554 5.2.252 SendAsDenied",
        "550 5.7.64 TenantAttribution; Relay Access Denied",
        "550 5.1.8 Access denied, bad outbound sender",
        "550 5.7.501 Access denied, spam abuse detected",
        "554 Message rejected: Email address is not verified. The following identities failed the check: qa@example.com",
        "554 5.7.1 <mailbox.size@elsewhere.example>: Relay access denied",
        "554 5.7.1 <a@example.com>: Recipient address rejected: Access denied",
        "553 5.7.1 <qa@example.com>: Sender address rejected: not owned by user",
        "550 5.1.0 <qa@example.com>: Sender address rejected: User unknown",
        "530 5.7.0 Authentication required",
        "450-Requested mail action not taken: mailbox unavailable\n450 Mail send limit exceeded.",
        "550 Guthaben aufgebraucht",
        "550 5.9.99 Words that nobody has seen",
        "454 Throttling failure: Daily message quota exceeded",
        "432 4.3.2 Concurrent connections limit exceeded",
        "421 4.7.0 Try again later, closing connection"
      })
  void aReplyThatIsNotPlainlyAboutTheMailIsTheChannels(String reply) {
    assertThat(outcome(Stage.SENDER, reply)).isInstanceOf(Outcome.ChannelDown.class);
    assertThat(outcome(Stage.RECIPIENT, reply)).isInstanceOf(Outcome.ProbablyDown.class);
    assertThat(outcome(Stage.CONTENT, reply)).isInstanceOf(Outcome.ProbablyDown.class);
  }

  @ParameterizedTest
  @CsvSource({
    "RECIPIENT, 550 5.1.1 Whatever the words, Refused",
    "RECIPIENT, 550 5.1.1 <sender@example.com>: User unknown in relay recipient table, Refused",
    "CONTENT, 550 5.1.1 Whatever the words, Refused",
    "RECIPIENT, 550 5.1.10 RESOLVER.ADR.RecipientNotFound, Refused",
    "RECIPIENT, 552 5.2.2 <sender@example.com> is over quota, Refused",
    "RECIPIENT, 550 No such user, Refused",
    "RECIPIENT, 450 4.1.2 Domain not found, TryAgain",
    "RECIPIENT, 451 4.7.1 Greylisted, TryAgain",
    "RECIPIENT, 450 Mailbox busy, TryAgain",
    "CONTENT, 552 5.3.4 Message too big, Refused",
    "CONTENT, 554 5.6.0 Corrupt message, Refused",
    "CONTENT, 554 5.7.1 Looks like spam, Refused",
    "CONTENT, 552 5.2.2 Mailbox full, ProbablyDown",
    "CONTENT, 000 Connection reset, TryAgain"
  })
  void onlyAFaultOfTheMailItselfParksIt(Stage stage, String reply, String outcome) {
    assertThat(outcome(stage, reply).getClass().getSimpleName()).isEqualTo(outcome);
  }

  private static Outcome outcome(Stage stage, String reply) {
    return new SmtpFailure(stage, Integer.parseInt(reply.substring(0, 3)), reply).outcome();
  }
}
