package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(strings = {"100%", "a_b", "it's", "\\", "C++ & c#", "日本語", "x;y"})
  void aSearchTakesItsPhraseLiterallyOnEveryPage(String phrase) {
    app.post("/question", titled("About " + phrase, "Why?")).json(201);
    app.post("/question", titled("Decoy", "1000 axb x y")).json(201);
    app.post("/question", titled("Other", "On " + phrase.toUpperCase(Locale.ROOT))).json(201);

    JsonNode first =
        app.get("/question?limit=1&q=" + URLEncoder.encode(phrase, StandardCharsets.UTF_8))
            .json(200);
    assertThat(ids(first)).containsExactly("3");
    assertThat(ids(app.get(first.get("next").asText()).json(200))).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({"limit,0", "limit,101", "limit,ten", "after,99999999999999999999", "q,%00"})
  void aBadParameterIsNamed(String name, String value) {
    app.get("/question?" + name + "=" + value).isProblem(400, name, name);
  }

  private static List<String> ids(JsonNode page) {
    return page.get("items").findValuesAsText("id");
  }
}
