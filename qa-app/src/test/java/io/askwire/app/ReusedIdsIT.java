package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.askwire.app.harness.SharedApp;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReusedIdsIT extends SharedApp {
  @BeforeEach
  void tieEverythingToOneThread() throws SQLException {
    postgres.execute(
        """
        insert into question (id, email, text) values (1, 'a@b', 'porter');
        insert into answer (id, question_id, email, text) values (1, 1, 'a@b', 'porter');
        insert into askwire_app.vote values ('c@d', 1, null, 1), ('c@d', null, 1, 1);
        insert into askwire_app.follow values ('c@d', 1, null), ('c@d', null, 'java');
        insert into askwire_app.mute values ('c@d', 1, null), ('c@d', null, 'go');
        insert into askwire_app.imported_post values (7, 1, 0, 1, null)
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from question",
        "truncate question, answer",
        "truncate question, answer restart identity",
        "truncate question cascade"
      })
  void aThreadThatReusesIdsInheritsNothing(String removal) throws SQLException {
    postgres.execute(removal);
    assertThat(postgres.count("askwire_app.mute")).as("mutes, for waiting mail").isEqualTo(2);
    postgres.execute(
        """
        insert into question (id, email, text) values (1, 'a@b', 'stout');
        insert into answer (id, question_id, email, text) values (1, 1, 'a@b', 'stout')
        """);

    assertThat(tiesTo(1)).isZero();
    assertThat(app.get("/question?q=porter").json(200).get("items")).isEmpty();
    assertThat(app.get("/subscription?email=c@d").json(200).findValues("tags"))
        .hasToString("[[\"java\"], [\"go\"]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete from answer", "truncate answer"})
  void removingAnswersTakesOnlyTheirVotes(String removal) throws SQLException {
    postgres.execute(removal);
    postgres.execute("insert into answer (id, question_id, email, text) values (1, 1, '', '')");

    assertThat(app.get("/question/1/answer/1").json(200).get("score").asInt()).isZero();
    assertThat(tiesTo(1)).isEqualTo(4);
  }

  @Test
  void tiesMoveWithAPostWhoseIdChanges() throws SQLException {
    postgres.execute(
        """
        with moved as (update question set id = 2) update answer set id = 2, question_id = 2
        """);

    assertThat(tiesTo(1)).isZero();
    assertThat(tiesTo(2)).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vote values ('c@d', 9, null, 1)",
        "vote values ('c@d', null, 9, 1)",
        "follow values ('c@d', 9, null)"
      })
  void nothingCanBeTiedToAMissingPost(String row) {
    assertThatThrownBy(() -> postgres.execute("insert into askwire_app." + row))
        .hasFieldOrPropertyWithValue("SQLState", "23503");
  }

  private static long tiesTo(long id) throws SQLException {
    return postgres.count(
        """
        (select coalesce(question_id, answer_id) as id from askwire_app.vote
         union all select question_id from askwire_app.follow
         union all select question_id from askwire_app.mute
         union all select question_id from askwire_app.imported_post) ties where id = %d
        """
            .formatted(id));
  }
}
