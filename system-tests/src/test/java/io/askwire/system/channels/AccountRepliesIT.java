package io.askwire.system.channels;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.SmtpServer;
import io.askwire.system.harness.SmtpServer.Step;
import io.askwire.system.harness.XServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies about our own account make the channel wait, and park nothing. */
class AccountRepliesIT extends OnSharedRouter {
  private static final String UNLUCKY = "unlucky@example.com";

  /** SmtpFailureTest has the other wordings. */
  @ParameterizedTest
  @CsvSource({
    "RECIPIENT, 550 5.4.5 Daily user sending limit exceeded",
    "MESSAGE, 554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"
  })
  void aQuotaTakesTheChannelDownUntilItIsOver(Step step, String reply) throws Exception {
    smtp.refuse(step, reply);
    database.askMany(5);

    awaitState("mail", "down");
    smtp.behave();

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(5));
    awaitState("mail", "up");
  }

  @ParameterizedTest
  @EnumSource(names = {"SENDER", "MESSAGE"})
  void throttlingKeepsItsConnectionsAndIsProbedWithOneMailAtATime(Step step) throws Exception {
    String reply = "454 Throttling failure: Daily message quota exceeded";
    int connections = smtp.attempts(Step.GREETING).size();
    int attempts = smtp.attempts(step).size();
    smtp.refuse(step, reply);
    database.askMany(100);

    await("two probes have followed the first refusals")
        .until(() -> pausesAmong(smtp.attempts(step).stream().skip(attempts).toList()) >= 2);
    awaitState("mail", "down");
    assertThat(smtp.attempts(step).size() - attempts).isLessThanOrEqualTo(40);
    smtp.behave();

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(100));
    assertThat(smtp.attempts(Step.GREETING).size() - connections).isLessThanOrEqualTo(32);
  }

  @Test
  void thePoolShrinksToWhatTheServerTakesAtOnce() throws Exception {
    smtp.dropConnections();
    int connections = smtp.attempts(Step.GREETING).size();
    smtp.limitMailsAtOnce(3);
    smtp.delayReplies(Duration.ofMillis(10));

    database.askMany(100);

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(100));
    assertThat(smtp.attempts(Step.GREETING).size() - connections).isLessThanOrEqualTo(32);
    smtp.dropConnections(); // Which makes the pool forget the limit.
  }

  @Test
  void oneUnluckyPersonsMailsHoldUpNoOtherAndMayBeDiscarded() throws Exception {
    smtp.refuse(Step.RECIPIENT, UNLUCKY, "554 5.7.1 Relay access denied");
    database.execute(
        "insert into question (email, text) select ?, 'Again' from generate_series(1, 70)",
        UNLUCKY);
    awaitState("mail", "down");

    long question = database.askPopular("The title");
    scenario.awaitOutboxRows(8, "state = 'delivered' and question_id = " + question);

    var console = new Console(scenario.console);
    long first = database.number("select min(id) from router.outbox where recipient = ?", UNLUCKY);
    await("it is discarded between two attempts")
        .until(() -> console.http().post("/api/messages/" + first + "/discard").status() == 200);
    smtp.behave();
    assertThat(scenario.settle().recipients()).hasSize(7 + 69);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"type\": \"https://api.x.com/2/problems/spend-cap-reached\"}",
        "{\"title\": \"SpendCapReached\"}"
      })
  void theSpendCapOfXTakesItsChannelDown(String body) throws Exception {
    var refusal = new XServer.Reply(403, Map.of(), body);
    scenario.x.replyNext(refusal);

    database.askPopular("The title");

    awaitState("x", "down");
    assertThat(scenario.settle().posts()).hasSize(1);
  }

  private void awaitState(String channel, String state) {
    new Console(scenario.console).awaitChannel(channel, state);
  }

  private static long pausesAmong(List<SmtpServer.Attempt> attempts) {
    return IntStream.range(1, attempts.size())
        .filter(
            n -> Duration.between(attempts.get(n - 1).at(), attempts.get(n).at()).toMillis() > 400)
        .count();
  }
}
