package io.askwire.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.askwire.system.harness.Mail;
import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.util.List;
import java.util.Random;
import org.jdbi.v3.core.Handle;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is mailed about which change, and with what text. */
class MailRulesIT extends OnSharedRouter {
  @Test
  void aNewQuestionMailsItsAuthor() throws Exception {
    long question = database.ask(ASKER, "The title", "The body.");

    List<Mail> mails = scenario.settle().mails();

    assertThat(mails)
        .extracting(Mail::to, Mail::subject)
        .containsExactly(tuple(ASKER, "[Askwire] The title"));
    String link = Scenario.PUBLIC_URL + "/question/" + question;
    Mail mail = mails.get(0);
    assertThat(mail.header("To")).isEqualTo(ASKER);
    assertThat(mail.header("Content-Type")).startsWith("multipart/alternative");
    assertThat(mail.text()).contains("The body.", link);
    assertThat(Jsoup.parse(mail.html()).select("a").eachAttr("href")).contains(link);
  }

  @Test
  void theFirstLineServesAsAMissingTitle() throws Exception {
    database.ask(ASKER, null, "First line\r\nSecond line");

    assertThat(scenario.settle().mails())
        .extracting(Mail::subject)
        .containsExactly("[Askwire] First line");
  }

  @ParameterizedTest
  @CsvSource({
    "title = 'New', asker@example.com, New, The body.",
    "title = null, asker@example.com, The body., The body.",
    "text = 'New body.', asker@example.com, The title, New body.",
    "email = 'new@example.com', new@example.com, The title, The body."
  })
  void anEditedQuestionMailsItsAuthor(String edit, String to, String title, String text)
      throws Exception {
    database.execute("update question set " + edit + " where id = ?", settledQuestion());

    List<Mail> mails = scenario.settle().mails();

    assertThat(mails)
        .extracting(Mail::to, Mail::subject)
        .containsExactly(tuple(to, "[Askwire] " + title));
    assertThat(mails.get(0).text()).contains(text);
  }

  @Test
  void anAnswerMailsBothAuthorsSeparately() throws Exception {
    database.answer(settledQuestion(), HELPER, "The answer.");

    Sent sent = scenario.settle();

    assertThat(sent.recipients()).containsExactlyInAnyOrder(ASKER, HELPER);
    assertThat(sent.mails())
        .allSatisfy(
            mail -> {
              assertThat(mail.header("To")).isEqualTo(mail.to());
              assertThat(mail.subject()).isEqualTo("Re: [Askwire] The title");
              assertThat(mail.text()).contains("The body.", "The answer.");
              assertThat(mail.html()).contains("The body.", "The answer.");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {ASKER, "Asker@EXAMPLE.com", " asker@example.com "})
  void answeringOnesOwnQuestionGivesOneMail(String spelling) throws Exception {
    database.answer(settledQuestion(), spelling, "Found it myself.");

    assertThat(scenario.settle().recipients())
        .singleElement()
        .asString()
        .isEqualToIgnoringCase(ASKER);
  }

  @ParameterizedTest
  @CsvSource({
    "text = 'Better.', helper@example.com, Better.",
    "email = 'new@example.com', new@example.com, The answer."
  })
  void anEditedAnswerMailsBothAuthors(String edit, String to, String text) throws Exception {
    long answer = database.answer(settledQuestion(), HELPER, "The answer.");
    scenario.settle();

    database.execute("update answer set " + edit + " where id = ?", answer);

    Sent sent = scenario.settle();
    assertThat(sent.recipients()).containsExactlyInAnyOrder(ASKER, to);
    assertThat(sent.mails()).allSatisfy(mail -> assertThat(mail.text()).contains(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update question set title = title, text = text, email = email where id = ?",
        "update question set updated_at = now() where id = ?",
        "update answer set text = text, updated_at = now() where question_id = ?",
        "update answer set id = id + 500000 where question_id = ?",
        "delete from answer where question_id = ?",
        "delete from question where id = ?"
      })
  void otherChangesMailNobody(String change) throws Exception {
    long question = settledQuestion();
    database.answer(question, HELPER, "The answer.");
    scenario.settle();

    database.execute(change, question);

    assertThat(scenario.settle()).matches(Sent::isEmpty);
  }

  @Test
  void aRolledBackPostMailsNobody() throws Exception {
    try (Handle transaction = database.open().begin()) {
      transaction.execute("insert into question (email, text) values (?, 'Never mind')", ASKER);
      transaction.rollback();
    }

    assertThat(scenario.settle()).matches(Sent::isEmpty);
  }

  @Test
  void mailUsesTheQuestionAsOfItsChange() throws Exception {
    long question = settledQuestion();
    String answer = "insert into answer (question_id, email, text) values (?, ?, 'An answer.')";

    try (Handle transaction = database.open().begin()) {
      transaction.execute(answer, question, "early@example.com");
      transaction.execute(
          "update question set email = 'new@example.com', text = 'New body.' where id = ?",
          question);
      transaction.execute(answer, question, "late@example.com");
      transaction.execute("update question set tags = '{later}' where id = ?", question);
      transaction.commit();
    }

    assertThat(scenario.settle().mails())
        .extracting(
            Mail::to,
            mail -> mail.text().contains("The body."),
            mail -> mail.text().contains("New body."))
        .containsExactlyInAnyOrder(
            tuple(ASKER, true, false),
            tuple("early@example.com", true, false),
            tuple("new@example.com", false, true),
            tuple("new@example.com", false, true),
            tuple("late@example.com", false, true));
  }

  @Test
  void aLongTextSurvivesAnUpdateOfAnotherColumn() throws Exception {
    // Random, so that PostgreSQL cannot compress it and stores it outside the row.
    String text =
        new Random(1).ints(100_000, 'a', 'z').mapToObj(Character::toString).collect(joining());
    long question = database.ask(ASKER, "The title", text);
    scenario.settle();

    database.execute("update question set updated_at = now() where id = ?", question);
    database.execute("update question set title = 'New' where id = ?", question);
    database.answer(question, HELPER, "The answer.");

    assertThat(scenario.settle().mails()).hasSize(3).allMatch(mail -> mail.text().contains(text));
  }

  @Test
  void anAnswerLoggedBeforeItsQuestionStillMailsBothAuthors() throws Exception {
    // The foreign key is checked at the statement's end, so this writes the answer first.
    database.execute(
        """
        with first as (
          insert into answer (question_id, email, text) values (700000, ?, 'Early.') returning question_id)
        insert into question (id, email, text) select question_id, ?, 'Late.' from first
        """,
        HELPER,
        ASKER);

    assertThat(scenario.settle().recipients()).containsExactlyInAnyOrder(ASKER, ASKER, HELPER);
    assertThat(scenario.answerCount(700000)).isOne();
  }
}
