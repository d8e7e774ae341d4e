package io.askwire.system.recovery;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every commit is stored once and delivered, whenever and however the router stops. */
class RestartIT {
  private static final int MOST_IN_FLIGHT = 64;

  @AutoClose private Scenario scenario;
  private Database database;

  @BeforeEach
  void createTables() throws Exception {
    scenario = Scenario.withTables();
    database = scenario.database;
  }

  @Test
  void aKillInMidStreamRepeatsOnlyWhatWasInFlight() throws Exception {
    Program router = scenario.startRouter();

    int questions = writeWhile(router::kill);
    scenario.startRouter();

    Sent sent = scenario.settle();
    assertThat(scenario.outboxRows("true")).isEqualTo(8L * questions);
    assertThat(sent.mails()).hasSizeLessThanOrEqualTo(7 * questions + MOST_IN_FLIGHT);
    assertThat(sent.mails().stream().map(Mail::messageId).distinct()).hasSize(7 * questions);
    assertThat(sent.mails().stream().map(mail -> mail.to() + mail.text()).distinct())
        .hasSize(7 * questions);
    assertThat(sent.posts().stream().distinct()).hasSize(questions);
  }

  @Test
  void aStopAndAKillInsideOneCopyLoseAndRepeatNoRow() throws Exception {
    List<String> authors = Database.users(15_000);
    scenario.smtp.down(); // No mail is in flight at the kill, so any repeat is the capture's.
    Program router = scenario.startRouter();
    database.copy(
        "question (email, text)", authors.stream().map(author -> author + "\tCopied").toList());

    await("the COPY is begun").until(() -> scenario.outboxRows("true") > 0);
    router.stop();
    long atStop = scenario.outboxRows("true");
    router = scenario.launch("router");
    router.awaitThat("the COPY is resumed", () -> scenario.outboxRows("true") > atStop).kill();
    assertThat(scenario.outboxRows("true"))
        .as("rows stored at the kill")
        .isLessThan(authors.size());
    scenario.smtp.up();
    scenario.startRouter();

    assertThat(scenario.settle().recipients().stream().sorted())
        .containsExactlyElementsOf(authors.stream().sorted().toList());
  }

  @Test
  void transactionsThatCommitOutOfOrderSurviveRestarts() throws Exception {
    String ask = "insert into question (email, text) values (?, 'Interleaved')";
    Program router = scenario.startRouter();
    try (Handle oldest = database.open().begin();
        Handle older = database.open().begin()) {
      oldest.execute(ask, "oldest1@example.com");
      older.execute(ask, "older1@example.com");
      database.execute(ask, "quick@example.com");
      oldest.execute(ask, "oldest2@example.com");
      older.execute(ask, "older2@example.com");
      older.commit();
      // No marker here: the last row before the kill must be one that lies behind the checkpoint.
      scenario.awaitOutboxRows(3, "state = 'delivered'");
      router.kill();
      oldest.commit();
    }
    router = scenario.startRouter();
    scenario.awaitOutboxRows(5, "state = 'delivered'");
    router.stop();
    scenario.startRouter();

    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrder(
            "oldest1@example.com",
            "oldest2@example.com",
            "older1@example.com",
            "older2@example.com",
            "quick@example.com");
  }

  /** Posts popular questions before, during and after the interruption; returns their number. */
  private int writeWhile(Runnable interruption) {
    scenario.smtp.delayReplies(Duration.ofMillis(20));
    var interrupted =
        CompletableFuture.runAsync(
            () -> {
              await("mail flows").until(() -> scenario.smtp.mails().size() >= 100);
              interruption.run();
            });
    int questions = 0;
    while (!interrupted.isDone()) {
      database.askPopular("Question " + ++questions);
    }
    interrupted.join();
    database.askPopular("Question " + ++questions);
    scenario.smtp.behave();
    return questions;
  }
}
