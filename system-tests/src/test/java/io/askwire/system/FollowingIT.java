package io.askwire.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Mail;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.Sent;
import io.askwire.system.harness.SmtpServer.Step;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Follows, mutes, accepted answers and imported rows, as the router sees them in the tables. */
class FollowingIT extends OnSharedRouter {
  private static final String FAN = "fan@example.com";

  @AfterEach
  void forgetChoices() {
    database.execute("truncate askwire_app.follow, askwire_app.mute");
  }

  @Test
  void aNewAnswerGivesEachFollowerOneMailHoweverManyRulesMatch() throws Exception {
    long question = settledQuestion();
    for (String follower : List.of(FAN, ASKER, HELPER)) {
      database.execute(
          "insert into askwire_app.follow (email, question_id) values (?, ?)", follower, question);
    }

    database.answer(question, HELPER, "An answer.");

    List<Mail> mails = scenario.settle().mails();
    assertThat(
            mails.stream()
                .map(mail -> mail.to() + ": " + mail.text().lines().findFirst().orElseThrow()))
        .containsExactlyInAnyOrder(
            HELPER + ": Your answer was posted.",
            ASKER + ": Your question has a new answer.",
            FAN + ": A question that you follow has a new answer.");
  }

  @Test
  void aNewQuestionGivesAFollowerOfTwoOfItsTagsOneMail() throws Exception {
    database.execute(
        "insert into askwire_app.follow (email, tag) values (?, 'java'), (?, 'sql'), (?, 'java'), ('other@example.com', 'beer')",
        FAN,
        FAN,
        ASKER);

    askTagged("{java,sql,NULL}");

    assertThat(scenario.settle().recipients()).containsExactlyInAnyOrder(ASKER, FAN);
  }

  @Test
  void whoeverFollowsAfterTheChangeHearsNothingOfIt() throws Exception {
    long question = settledQuestion();
    database.execute(
        "insert into askwire_app.follow (email, question_id, since) values (?, ?, now() + interval '1 hour')",
        FAN,
        question);

    database.answer(question, HELPER, "An answer.");

    assertThat(scenario.settle().recipients()).containsExactlyInAnyOrder(ASKER, HELPER);
  }

  @Test
  void acceptingTellsTheAuthorAndRetaggingTellsNobody() throws Exception {
    long question = settledQuestion();
    long answer = database.answer(question, HELPER, "An answer.");
    scenario.settle();

    database.execute("update question set tags = '{java}' where id = ?", question);
    database.execute("update answer set accepted = true where id = ?", answer);
    database.execute("update answer set accepted = false where id = ?", answer);

    assertThat(scenario.settle().mails())
        .singleElement()
        .satisfies(
            mail ->
                assertThat(mail.to() + mail.text())
                    .startsWith(HELPER + "Your answer was accepted."));
  }

  @Test
  void aMuteOfAQuestionATagOrAllHoldsForMailThatIsAlreadyWaiting() throws Exception {
    smtp.refuse(Step.RECIPIENT, "450 4.2.1 Later");
    long question = askTagged("{java}");
    for (String author : List.of("tag@example.com", "all@example.com", HELPER)) {
      database.answer(question, author, "An answer.");
    }
    scenario.awaitOutboxRows(7, "channel = 'mail' and attempts > 0 and question_id = " + question);

    database.execute("update question set tags = '{}' where id = ?", question);
    database.execute(
        "insert into askwire_app.mute values (?, ?, null), ('tag@example.com', null, 'java'), ('all@example.com', null, null), (?, null, 'beer'), (?, -1, null)",
        ASKER,
        question,
        HELPER,
        HELPER);
    scenario.awaitOutboxRows(6, "state = 'withheld' and question_id = " + question);
    smtp.behave();

    assertThat(scenario.settle().recipients()).containsExactly(HELPER);
  }

  @Test
  void everyMailOffersOneClickUnsubscribe() throws Exception {
    database.ask(ASKER, "The title", "The body.");

    Mail mail = scenario.settle().mails().get(0);

    String link = mail.header("List-Unsubscribe").replaceAll("^<|>$", "");
    assertThat(link).matches("https://qa.example.com/unsubscribe/[\\w-]+\\.[\\w-]{22}");
    assertThat(mail.header("List-Unsubscribe-Post")).isEqualTo("List-Unsubscribe=One-Click");
    assertThat(List.of(mail.text(), mail.html()))
        .allSatisfy(part -> assertThat(part).contains(link));
  }

  @Test
  void theUnsubscribeLinkNamesTheTagsOnlyForThoseWhoFollowOne() throws Exception {
    database.execute("insert into askwire_app.follow (email, tag) values (?, 'ale')", FAN);

    long question = askTagged("{ale,Mead}");

    assertThat(scenario.settle().mails())
        .allMatch(
            mail -> mail.text().contains(mail.header("List-Unsubscribe").replaceAll("[<>]", "")))
        .map(mail -> mail.header("List-Unsubscribe").replaceAll(".*/|\\..{22}>", ""))
        .map(claim -> new String(Base64.getUrlDecoder().decode(claim), UTF_8))
        .containsExactlyInAnyOrder(
            question + ":" + ASKER + "\n", question + ":" + FAN + "\nale\nmead");
  }

  @Test
  void importedRowsAreSilentAndWhatFollowsThemIsNot() throws Exception {
    database.execute("insert into askwire_app.follow (email, tag) values (?, 'beer')", FAN);
    long question =
        database.number(
            "insert into question (email, text, tags, imported) values ('user7@beer.invalid', 'Old', '{beer}', true) returning id");
    database.execute(
        "insert into answer (question_id, email, text, imported, accepted) select ?, ?, 'Old', true, n = 1 from generate_series(1, 3) n",
        question,
        FAN);
    assertThat(scenario.settle().isEmpty()).isTrue();
    assertThat(scenario.outboxRows("question_id = " + question)).isZero();

    database.answer(question, HELPER, "New");
    database.execute(
        "update answer set text = 'Edited' where question_id = ? and accepted", question);

    Sent sent = scenario.settle();
    assertThat(sent.recipients()).containsExactlyInAnyOrder(HELPER, FAN);
    assertThat(sent.posts()).isEmpty();
  }

  private long askTagged(String tags) {
    return database.number(
        "insert into question (email, text, tags) values (?, 'Tagged', ?::text[]) returning id",
        ASKER,
        tags);
  }
}
