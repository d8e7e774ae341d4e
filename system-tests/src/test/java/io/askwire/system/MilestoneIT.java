package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.OnSharedRouter;
import io.askwire.system.harness.Sent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The one X post of a question's life, and the counts behind it. */
class MilestoneIT extends OnSharedRouter {
  @Test
  void theThirdAnswerAlonePosts() throws Exception {
    long question = settledQuestion();

    assertThat(postsAfterAnswers(question, 2)).isEmpty();
    assertThat(postsAfterAnswers(question, 1)).containsExactly(postAbout(question));
    assertThat(postsAfterAnswers(question, 2)).isEmpty();
  }

  @Test
  void fiveAnswersInOneStatementPostOnce() throws Exception {
    long question = settledQuestion();

    assertThat(postsAfterAnswers(question, 5)).containsExactly(postAbout(question));
  }

  @Test
  void editsDoNotCount() throws Exception {
    long question = settledQuestion();
    postsAfterAnswers(question, 2);
    database.execute("update answer set text = 'Edited' where question_id = ?", question);
    assertThat(postsAfterAnswers(question, 0)).isEmpty();
    assertThat(postsAfterAnswers(question, 1)).hasSize(1);

    database.execute("update answer set text = 'Edited again' where question_id = ?", question);
    database.execute("update question set title = 'Edited' where id = ?", question);

    assertThat(postsAfterAnswers(question, 0)).isEmpty();
    assertThat(scenario.answerCount(question)).isEqualTo(3);
  }

  @Test
  void deletedAnswersDoNotCount() throws Exception {
    long question = settledQuestion();
    postsAfterAnswers(question, 2);

    deleteOneAnswer(question);

    assertThat(postsAfterAnswers(question, 1)).isEmpty();
    assertThat(postsAfterAnswers(question, 1)).containsExactly(postAbout(question));
  }

  @Test
  void returningToThreeAnswersDoesNotPostAgain() throws Exception {
    long question = settledQuestion();
    postsAfterAnswers(question, 3);

    deleteOneAnswer(question);

    assertThat(postsAfterAnswers(question, 1)).isEmpty();
    assertThat(scenario.answerCount(question)).isEqualTo(3);
  }

  @Test
  void aMovedAnswerCountsForItsNewQuestionOnly() throws Exception {
    long from = settledQuestion();
    long to = settledQuestion();
    postsAfterAnswers(from, 2);

    database.execute("update answer set question_id = ? where question_id = ?", to, from);

    assertThat(scenario.settle()).matches(Sent::isEmpty);
    assertThat(postsAfterAnswers(from, 1)).isEmpty();
    assertThat(postsAfterAnswers(to, 1)).containsExactly(postAbout(to));
  }

  @Test
  void truncatingAnswersEmptiesTheCountsButKeepsThePeaks() throws Exception {
    long almost = settledQuestion();
    long popular = settledQuestion();
    postsAfterAnswers(almost, 2);
    postsAfterAnswers(popular, 3);

    database.execute("truncate answer");

    assertThat(scenario.settle()).matches(Sent::isEmpty);
    assertThat(scenario.answerCount(popular)).isZero();
    assertThat(postsAfterAnswers(popular, 3)).isEmpty();
    assertThat(postsAfterAnswers(almost, 2)).isEmpty();
    assertThat(postsAfterAnswers(almost, 1)).containsExactly(postAbout(almost));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete from question", "truncate question cascade"})
  void aQuestionThatReusesAnIdStartsANewLife(String removal) throws Exception {
    long question = settledQuestion();
    postsAfterAnswers(question, 3);

    database.execute(removal);
    database.execute(
        "insert into question (id, email, text) values (?, ?, 'The title')", question, ASKER);

    assertThat(scenario.settle().recipients()).containsExactly(ASKER);
    assertThat(scenario.answerCount(question)).isZero();
    assertThat(postsAfterAnswers(question, 2)).isEmpty();
    assertThat(postsAfterAnswers(question, 1)).containsExactly(postAbout(question));
  }

  private List<String> postsAfterAnswers(long question, int count) throws Exception {
    database.execute(
        "insert into answer (question_id, email, text) select ?, ?, 'Answer' from generate_series(1, ?)",
        question,
        HELPER,
        count);
    return scenario.settle().posts();
  }

  private void deleteOneAnswer(long question) {
    database.execute(
        "delete from answer where id = (select min(id) from answer where question_id = ?)",
        question);
  }

  private static String postAbout(long question) {
    return "Question " + question + " has 3 answers: The title";
  }
}
