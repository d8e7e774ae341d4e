package io.askwire.system;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.SmtpServer;
import org.junit.jupiter.api.Test;

/** Mail and X posts that still wait when their post is deleted. The fault suite has the events. */
class DeletedPostsIT extends OnSharedRouter {
  private static final String SECRET = "hunter2";

  @Test
  void anAnswerDeletedDuringAnOutageReachesNobody() throws Exception {
    long question = settledQuestion();
    database.execute(
        "insert into askwire_app.follow (email, question_id) values ('fan@example.com', ?)",
        question);
    smtp.down();
    try {
      long leak = database.answer(question, HELPER, "The password is " + SECRET);
      database.answer(question, HELPER, "Harmless.");
      scenario.awaitOutboxRows(6, "state = 'waiting'");
      database.execute("delete from answer where id = ?", leak);
      scenario.awaitOutboxRows(3, "state = 'withheld' and question_id = " + question);
    } finally {
      smtp.up();
    }

    assertThat(scenario.settle().mails())
        .hasSize(3)
        .allMatch(mail -> mail.text().contains("Harmless."));
  }

  @Test
  void aQuestionsMailsAndPostAreErasedThoughPausedOrParked() throws Exception {
    var console = new Console(scenario.console);
    console.perform("channels/x/pause");
    smtp.refuse(SmtpServer.Step.RECIPIENT, "550 5.1.1 No such user");
    long question = database.askPopular(SECRET);
    scenario.awaitOutboxRows(7, "state = 'parked' and question_id = " + question);

    database.execute("delete from question where id = ?", question);

    scenario.awaitOutboxRows(8, "state = 'withheld' and question_id = " + question);
    assertThat(scenario.outboxRows("outbox::text like '%" + SECRET + "%'")).isZero();
    assertThat(console.lookUp(question))
        .extracting(message -> message.path("reason").asText())
        .containsOnly("Not sent: its post was deleted.");
    smtp.behave();
    console.perform("channels/x/resume");
    assertThat(scenario.settle().isEmpty()).isTrue();
  }

  @Test
  void aMailThatWaitsForTheOnlyConnectionIsStillWithheld() throws Exception {
    smtp.limitConnections(1);
    smtp.dropConnections();
    smtp.holdVerdictOn("slow@example.com");
    database.ask("slow@example.com", "Slow", "The body.");
    await("the server has it")
        .until(() -> smtp.mails().stream().anyMatch(mail -> mail.to().startsWith("slow@")));
    long question = database.ask(ASKER, "Regretted", SECRET);
    scenario.awaitOutboxRows(2, "state = 'waiting'");

    database.execute("delete from question where id = ?", question);
    await("only the slow mail is claimed")
        .until(
            () ->
                database.number(
                        "select count(*) from pg_locks where classid = 'router.outbox'::regclass and database = (select oid from pg_database where datname = current_database())")
                    == 1);
    smtp.behave();

    assertThat(scenario.settle().recipients()).containsExactly("slow@example.com");
    smtp.dropConnections(); // Which makes the pool forget the limit.
  }

  @Test
  void aPostThatCaptureMeetsOnlyAfterItsDeletionReachesNobody() throws Exception {
    // The rows between put the deletion several batches behind.
    database.run(
        """
        insert into question (id, email, text) values (-1, 'gone@example.com', 'Gone');
        insert into question (email, text, imported) select 'old@example.com', 'Old', true from generate_series(1, 5000);
        delete from question where id = -1
        """);

    assertThat(scenario.settle().mails()).isEmpty();
    assertThat(scenario.outboxRows("state = 'withheld' and question_id = -1")).isOne();
  }
}
