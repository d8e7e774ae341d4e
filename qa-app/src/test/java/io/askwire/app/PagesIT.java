package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesIT extends OnPages {
  private static final String ANSWERS = "<article[^>]* id=\"answer-(\\d+)\"";
  private static final String ETAG = "name=\"etag\" value=\"&quot;(\\w+)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/?tag=%3Cx%3E",
        "/?unanswered=true",
        "/search?q=vacuum+%22%3Cx%3E",
        "/tags",
        "/similar?title=vacuum",
        "/thread/1",
        "/edit/1",
        "/delete/1"
      })
  void usersTextStaysTextAndNoAddressShows(String path) throws SQLException {
    postgres.execute(
        "insert into question (email, title, text, tags, created_at) values ('ann@example.com', 'vacuum \"><x>', '</textarea><x> {inject:viewer}', '{<x>,null}', 'infinity')");

    assertThat(page(path)).contains("&lt;x&gt;").doesNotContain("<x>", "example.com");
  }

  @Test
  void aBrowserGetsPagesWhereAScriptGetsJson() {
    assertThat(visit("/question/7").header("Location")).isEqualTo("/thread/7");
    assertThat(html(visit("/thread/7"), 404)).contains("There is no question 7.");
    assertThat(html(visit("/nowhere"), 404)).contains("nothing at /nowhere");
    assertThat(visit("/ask").header("Location")).isEqualTo("/sign-in?next=%2Fask");
  }

  @Test
  void answersArePagedBestFirstAndALinkFindsItsPage() throws SQLException {
    app.post("/question", POST).json(201);
    postgres.execute(
        "insert into answer (question_id, email, text, accepted, imported_score) select 1, '', '', n = 9, (n = 50)::int from generate_series(1, 62) n");

    assertThat(all(ANSWERS, page("/thread/1"))).hasSize(30).startsWith("9", "50", "1");
    assertThat(all(ANSWERS, page("/thread/1?answer=62"))).containsExactly("61", "62");
    assertThat(all(ANSWERS, page("/thread/1?page=99"))).containsExactly("61", "62");
  }

  @Test
  void anEditThatMissedAnotherComesBackWithBothTexts() throws SQLException {
    app.post("/question", POST).json(201);
    String read = all(ETAG, page("/edit/1")).get(0);
    postgres.execute("update question set text = 'Their words'");

    String badTag = html(submit("/edit/1", "text=My+words&tags=%3F&etag=" + read), 400);
    assertThat(badTag).contains("My words", "a tag is one word", read);
    String conflict = html(submit("/edit/1", "text=My+words&etag=" + read), 412);
    assertThat(conflict).contains("My words", "Their words");

    submit("/edit/1", "text=Both%0D%0Awords&tags=A,+b&etag=" + all(ETAG, conflict).get(0));
    assertThat(postgres.select("select text || tags::text from question"))
        .isEqualTo("Both\nwords{a,b}");
  }

  @ParameterizedTest
  @CsvSource({"/edit/1?answer=1, answer, /answer/1", "/edit/1, question, /ask"})
  void anEditOfADeletedPostComesBackAsANewPost(String path, String table, String anew)
      throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);
    String read = all(ETAG, page(path)).get(0);
    postgres.execute("delete from " + table);

    String form = html(submit(path, "text=My+words&etag=" + read), 404);
    assertThat(form).contains("There is no " + table + " 1", "My words</textarea>");
    assertThat(all("id=\"editor\"[^>]* action=\"([^\"]+)", form)).containsExactly(anew);
  }

  @Test
  void theLongestTextFitsAForm() throws SQLException {
    app.post("/question", POST).json(201);
    assertThat(submit("/edit/1", "text=" + "%E6%97%A5".repeat(100_000)).status()).isEqualTo(303);
    assertThat(postgres.select("select length(text) from question")).isEqualTo("100000");
  }

  @Test
  void deletingAsksFirst() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);

    assertThat(page("/delete/1")).contains("also deletes 1 answer.");
    assertThat(submit("/delete/1?answer=1", "etag=*").header("Location")).isEqualTo("/thread/1");
    assertThat(postgres.count("answer")).isZero();
    assertThat(postgres.count("question")).isEqualTo(1);
  }
}
