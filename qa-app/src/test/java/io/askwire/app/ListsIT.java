package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListsIT extends SharedApp {
  @Test
  void pagesNeitherRepeatNorHideAQuestionWhileOthersComeAndGo() throws SQLException {
    postgres.execute(
        "insert into question (email, text) select 'a@b', 'q' from generate_series(1, 4)");
    JsonNode first = app.get("/question?limit=2").json(200);
    app.post("/question", POST).json(201);
    postgres.execute("delete from question where id = 3");
    JsonNode second = app.get(first.get("next").asText()).json(200);

    assertThat(ids(first)).containsExactly("4", "3");
    assertThat(ids(second)).containsExactly("2", "1");
    assertThat(second.get("next").isNull()).isTrue();
  }

  @Test
  void answersPastTheFirstHundredAreLinked() throws SQLException {
    app.post("/question", POST).json(201);
    postgres.execute(
        "insert into answer (question_id, email, text) select 1, 'a@b', 'a' from generate_series(1, 102)");
    JsonNode question = app.get("/question/1").json(200);

    assertThat(question.get("answers")).hasSize(100);
    assertThat(ids(app.get(question.get("moreAnswers").asText()).json(200)))
        .containsExactly("101", "102");
  }

  @Test
  void aSearchIsPagedAndShowsWhatMatched() {
    app.post("/question", titled("Vacuum & C++", "Why?")).json(201);
    app.post("/question", titled("Decoy", "Why?")).json(201);
    app.post("/question/2/answer", post("bob@example.com", "Run a vacuum.")).json(201);

    JsonNode first = app.get("/question?limit=1&q=vacuum+%26").json(200);
    JsonNode second = app.get(first.get("next").asText()).json(200);
    assertThat(ids(first)).containsExactly("1");
    assertThat(ids(second)).containsExactly("2");
    assertThat(second.at("/items/0/match/answerId").asLong()).isEqualTo(1);
    assertThat(second.get("next").isNull()).isTrue();
  }

  @Test
  void aTagsListKeepsToItsTagOnEveryPage() throws SQLException {
    postgres.execute(
        "insert into question (email, text, tags) values ('', '', '{c#,a}'), ('', '', '{c}'), ('', '', '{null,c#}')");
    JsonNode first = app.get("/question?limit=1&tag=C%23").json(200);

    assertThat(ids(first)).containsExactly("3");
    assertThat(ids(app.get(first.get("next").asText()).json(200))).containsExactly("1");
    assertThat(ids(app.get("/question?tag=c&unanswered=true").json(200))).containsExactly("2");
    assertThat(app.get("/tag?q=C").json(200).get("items"))
        .hasToString("[{\"name\":\"c#\",\"questions\":2},{\"name\":\"c\",\"questions\":1}]");
  }

  @Test
  void aRareTagsUnansweredQuestionsAreFoundBehindManyOthers() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text, tags)
        select '', '', case when n <= 3 then '{rare}' else '{common}' end::text[] from generate_series(1, 1010) n;
        insert into answer (question_id, email, text) values (2, '', ''), (1010, '', '')
        """);
    assertThat(ids(app.get("/question?unanswered=true&tag=rare").json(200)))
        .containsExactly("3", "1");
    assertThat(ids(app.get("/question?unanswered=true&tag=common&limit=2").json(200)))
        .containsExactly("1009", "1008");
  }

  @Test
  void theUnansweredListFollowsWhateverSqlDoes() throws SQLException {
    postgres.execute("insert into question (email, text) select '', '' from generate_series(1, 3)");
    postgres.execute(
        "insert into answer (question_id, email, text) values (1, '', ''), (1, '', ''), (2, '', '')");
    assertThat(unanswered()).containsExactly("3");
    postgres.execute("delete from answer where id = 1");
    assertThat(unanswered()).containsExactly("3");
    postgres.execute("update answer set question_id = 3 where id = 2");
    assertThat(unanswered()).containsExactly("1");
    postgres.execute("delete from answer where id = 3; delete from question where id = 1");
    assertThat(unanswered()).containsExactly("2");
    postgres.execute("truncate answer");
    assertThat(unanswered()).containsExactly("3", "2");
  }

  @ParameterizedTest
  @CsvSource({
    "limit,0",
    "limit,101",
    "limit,ten",
    "after,99999999999999999999",
    "tag,%00",
    "unanswered,yes"
  })
  void aBadParameterIsNamed(String name, String value) {
    app.get("/question?" + name + "=" + value).isProblem(400, name, name);
  }

  private static List<String> unanswered() {
    return ids(app.get("/question?unanswered=true").json(200));
  }

  private static List<String> ids(JsonNode page) {
    return page.get("items").findValuesAsText("id");
  }
}
