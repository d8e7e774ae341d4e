package io.askwire.system;

import static io.askwire.system.harness.Patience.await;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.Sent;
import io.askwire.system.harness.SmtpServer.Attempt;
import io.askwire.system.harness.SmtpServer.Step;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How mail gets through an SMTP server that refuses, limits and goes away. */
class MailChannelIT extends OnSharedRouter {
  @Test
  void aQuestionsMailsFormOneThread() throws Exception {
    database.askPopular("One");
    List<Mail> one = scenario.settle().mails();
    database.askPopular("Other");
    List<Mail> other = scenario.settle().mails();

    String thread = one.get(0).header("References");
    assertThat(thread).matches("<[^<>@\\s]+@[^<>@\\s]+>");
    assertThat(one).extracting(mail -> mail.header("References")).hasSize(7).containsOnly(thread);
    assertThat(other)
        .extracting(mail -> mail.header("References"))
        .hasSize(7)
        .doesNotContain(thread);
    assertThat(Stream.concat(one.stream(), other.stream()).map(Mail::messageId))
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("<[^<>@\\s]+@[^<>@\\s]+>"));
  }

  @Test
  void connectionsAreKept() throws Exception {
    int before = smtp.attempts(Step.GREETING).size();

    database.askMany(500);

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(500));
    assertThat(smtp.attempts(Step.GREETING).size() - before).isLessThanOrEqualTo(64);
  }

  @Test
  void aKeptConnectionThatTheServerClosedCostsNoMail() throws Exception {
    smtp.dropConnections();

    database.askMany(20);

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(20));
  }

  @Test
  void aServerThatTakesTwoConnectionsGetsAllMail() throws Exception {
    smtp.limitConnections(2);
    smtp.delayReplies(Duration.ofMillis(2));
    smtp.dropConnections();

    database.askMany(200);

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(200));
  }

  @Test
  void aDeferredMailHoldsUpNoOtherAndKeepsItsMessageId() throws Exception {
    long question = settledQuestion();
    smtp.refuse(Step.MESSAGE, HELPER, "451 Try again later");

    database.answer(question, HELPER, "The answer.");
    scenario.awaitOutboxRows(1, "state = 'deferred' and last_reply like '%451 Try again later%'");
    database.answer(question, "other@example.com", "Another answer.");
    scenario.awaitOutboxRows(4, "state = 'delivered' and question_id = " + question);
    smtp.behave();

    Sent sent = scenario.settle();
    assertThat(sent.recipients())
        .containsExactlyInAnyOrder(ASKER, ASKER, HELPER, "other@example.com");
    assertThat(sent.mails())
        .filteredOn(mail -> mail.to().equals(HELPER))
        .extracting(Mail::messageId)
        .isSubsetOf(smtp.refusedMails().stream().map(Mail::messageId).toList());
  }

  @Test
  void retriesAreSpreadOutAndBackOff() throws Exception {
    String reply = "451 Greylisted";
    smtp.refuse(Step.RECIPIENT, reply);

    database.askMany(20);
    await("each mail has had four attempts").until(() -> waitsAfter(3, reply).size() == 20);
    smtp.behave();

    List<Long> first = waitsAfter(1, reply);
    List<Long> third = waitsAfter(3, reply);
    assertThat(third.get(10)).as("the median wait grows").isGreaterThan(first.get(10));
    assertThat(third.get(19)).as("the waits differ").isGreaterThan(third.get(0) * 11 / 10);
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(20));
  }

  @ParameterizedTest
  @EnumSource(names = {"RECIPIENT", "MESSAGE"})
  void aPermanentRefusalParksThatMailAlone(Step step) throws Exception {
    smtp.refuse(step, "second@example.com", "550 No such user");

    long question = database.askPopular("The title");

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrder(
            ASKER, ASKER, ASKER, ASKER, "first@example.com", "third@example.com");
    assertThat(
            scenario.outboxRows(
                "state = 'parked' and attempts = 1 and last_reply like '%550 No such user%' and question_id = "
                    + question))
        .isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "GREETING, 554 No service",
    "SENDER, 550 Sender denied",
    "RECIPIENT, 450 Mailbox busy"
  })
  void aRefusalThatMayPassParksNothing(Step step, String reply) throws Exception {
    smtp.refuse(step, reply);
    smtp.dropConnections();

    database.askMany(5);
    await("the server has refused")
        .until(
            () ->
                smtp.attempts(step).stream()
                        .filter(attempt -> attempt.reply().equals(reply))
                        .count()
                    >= 2);
    smtp.behave();

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrderElementsOf(Database.users(5));
  }

  @Test
  void anOutageHoldsUpNoOtherChannelAndLosesNoMail() throws Exception {
    smtp.down();
    long question = database.askPopular("The title");
    try {
      scenario.awaitOutboxRows(
          1, "channel = 'x' and state = 'delivered' and question_id = " + question);
      assertThat(scenario.console.get("/q/health/ready").status()).isEqualTo(200);
    } finally {
      smtp.up();
    }

    await("sending resumes")
        .atMost(Duration.ofSeconds(30))
        .until(() -> scenario.outboxRows("state = 'delivered' and question_id = " + question) == 8);
    assertThat(scenario.settle().mails()).hasSize(7);
  }

  @Test
  void aSlowServerHoldsUpNoOtherChannel() throws Exception {
    smtp.delayReplies(Duration.ofSeconds(2));
    database.askMany(300);
    long question = database.askPopular("The title");

    scenario.awaitOutboxRows(
        1, "channel = 'x' and state = 'delivered' and question_id = " + question);

    assertThat(scenario.outboxRows("state <> 'delivered' and question_id = " + question))
        .isEqualTo(7);
    smtp.behave();
    assertThat(scenario.settle().mails()).hasSize(307);
  }

  /** For each recipient, the milliseconds between that attempt and the next. */
  private List<Long> waitsAfter(int attempt, String reply) {
    return smtp.attempts(Step.RECIPIENT).stream()
        .filter(tried -> tried.reply().equals(reply))
        .collect(groupingBy(Attempt::argument))
        .values()
        .stream()
        .filter(tries -> tries.size() > attempt)
        .map(
            tries ->
                Duration.between(tries.get(attempt - 1).at(), tries.get(attempt).at()).toMillis())
        .sorted()
        .toList();
  }
}
