package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.ws.rs.POST;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesIT extends OnPages {
  @BeforeEach
  void signInAsTheAuthor() {
    signIn("ann@example.com");
  }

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
        "/history/1",
        "/delete/1"
      })
  void usersTextStaysTextAndNoAddressShows(String path) throws SQLException {
    postgres.execute(
        "insert into question (email, title, text, tags, created_at) values ('ann@example.com', 'vacuum \"><x>', '</textarea><x> {inject:viewer}', '{<x>,null}', 'infinity')");

    assertThat(page(path).replaceFirst("<body .*", ""))
        .contains("&lt;x&gt;")
        .doesNotContain("<x>", "example.com");
  }

  @Test
  void aBrowserGetsPagesWhereAScriptGetsJson() {
    assertThat(visit("/question/7").header("Location")).isEqualTo("/thread/7");
    assertThat(html(visit("/thread/7"), 404)).contains("There is no question 7.");
    assertThat(html(visit("/nowhere"), 404)).contains("nothing at /nowhere");
    beAStranger();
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
  void aConflictKeepsTheOtherSidesTagAndStaysInViewThroughARefusedSave() throws SQLException {
    app.post("/question", titled("Why", "Old words")).json(201);
    String read = all(ETAG, page("/edit/1")).get(0);
    postgres.execute("update question set text = 'Their words', tags = '{theirs}'");

    String conflict = html(submit("/edit/1", "title=Why&text=My+words&etag=" + read), 412);
    assertThat(all("name=\"tags\" value=\"(.*?)\"", conflict)).containsExactly("theirs");

    String again =
        "title=Why&text=Both&tags=%3F&began=" + read + "&etag=" + all(ETAG, conflict).get(0);
    assertThat(html(submit("/edit/1", again), 400)).contains("What they changed", "Their words");
  }

  @Test
  void editsOfDifferentFieldsMergeAndASecondSaveIsHarmless() throws SQLException {
    app.post("/question", titled("Why", "Old words")).json(201);
    String form = "title=Why&text=My+words&etag=" + all(ETAG, page("/edit/1")).get(0);
    postgres.execute("update question set title = 'How', tags = '{theirs}'");

    assertThat(submit("/edit/1", form).status()).isEqualTo(303);
    assertThat(submit("/edit/1", form).status()).isEqualTo(303);

    assertThat(postgres.select("select concat(title, text, tags) from question"))
        .isEqualTo("HowMy words{theirs}");
    assertThat(postgres.count("askwire_app.revision")).isEqualTo(2);
  }

  @Test
  void editingTheFirstLineLeavesTheTitleThatWasShown() {
    app.post("/question", POST).json(201);

    submit("/edit/1", "title=Why%3F&text=Another+line&etag=" + all(ETAG, page("/edit/1")).get(0));

    assertThat(app.get("/question/1").json(200).path("title").asText()).isEqualTo("Why?");
  }

  @Test
  void anAnswerToADeletedQuestionCanBecomeAQuestion() throws SQLException {
    app.post("/question", POST).json(201);
    postgres.execute("delete from question");

    String form = html(submit("/answer/1", "text=My+words"), 404);

    assertThat(form).contains("My words</textarea>");
    assertThat(all("id=\"editor\"[^>]* action=\"([^\"]+)", form)).containsExactly("/ask");
  }

  @Test
  void onlyTheAuthorIsOfferedTheAuthorsControls() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);
    assertThat(page("/thread/1")).contains("/edit/1", "/delete/1", "/accept");

    signIn("bob@example.com");
    assertThat(page("/thread/1")).doesNotContain("/edit/1", "/delete/1", "/accept");
    assertThat(submit("/delete/1", "").status()).isEqualTo(403);
    beAStranger();
    assertThat(page("/thread/1")).doesNotContain("/edit/1", "/delete/1", "/accept");
    assertThat(submit("/delete/1", "x=").status()).isEqualTo(401);
    assertThat(submit("/thread/1/accept", "answer=1").status()).isEqualTo(401);
    assertThat(postgres.count("answer where not accepted")).isOne();
  }

  @Test
  void aDeletionAsksAgainAfterANewAnswerAndCanBeSentTwice() {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);

    assertThat(html(submit("/delete/1", "answerCount=0"), 412)).contains("a new answer");
    assertThat(submit("/delete/1", "answerCount=1").header("Location")).isEqualTo("/deleted/1");
    assertThat(submit("/delete/1", "answerCount=1").header("Location")).isEqualTo("/deleted/1");
  }

  @Test
  void peopleReadTheirOwnAnswersToADeletedQuestionAndNoOthers() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", post("bob@example.com", "Words of Bob")).json(201);
    app.post("/question/1/answer", post("cy@example.com", "Words of Cy")).json(201);
    postgres.execute("delete from question");

    signIn("bob@example.com");

    assertThat(visit("/thread/1").response().body())
        .contains("has been deleted", "Words of Bob")
        .doesNotContain("Words of Cy", ">Restore<");
    assertThat(page("/deleted")).contains("Words of Bob").doesNotContain("Words of Cy");

    postgres.execute("update askwire_app.deleted_post set deleted_by = 'bob@example.com'");
    assertThat(page("/deleted/1?answer=2")).doesNotContain("Words of Cy");
  }

  @Test
  void anEmptyListSaysWhyItIsEmpty() {
    assertThat(page("/?unanswered=true")).contains("No questions here yet");
    app.post("/question", POST).json(201);
    assertThat(page("/?tag=nope")).contains("No question has the tag nope");
    assertThat(page("/?after=1")).contains("Why?");
    app.post("/question/1/answer", POST).json(201);
    assertThat(page("/?unanswered=true")).contains("Every question has an answer");
  }

  @Test
  void anyPageOfAListIsAClickOrTwoAway() throws SQLException {
    postgres.execute(
        "insert into question (email, text) select 'a', 'Number ' || n from generate_series(1, 45) n");

    assertThat(page("/")).contains("45 questions", "Page 1 of 3", "page=3\">Last");
    assertThat(page("/?page=3")).contains(">Newer<", ">Number 1<").doesNotContain(">Older<");
  }

  @Test
  void followingDoesNotPromiseMailThatAMuteWithholds() {
    app.post("/question", POST).json(201);
    submit("/following", "topic=all&choice=mute");
    submit("/following", "topic=question:1&choice=follow");

    assertThat(page("/thread/1")).contains("muted all mail").doesNotContain("are mailed");
  }

  @Test
  void aBrowserNeverGetsRawJson() throws IOException {
    assertThat(app.sendRaw("GET /search?q=a|b HTTP/1.1\nHost: localhost\nAccept: text/html"))
        .contains("/search?q=a%7Cb");
    assertThat(html(submit("/ask", "text=" + "x".repeat(1_100_000)), 413)).contains("shorten it");
    assertThat(html(submit("/ask", "title=T&text=T&tags=a+b+c+d+e+f"), 400))
        .doesNotContain("tags has 6 tags")
        .contains("5");
  }

  @Test
  void deletingAsksFirst() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);

    assertThat(page("/delete/1")).contains("also deletes 1 answer.");
    assertThat(submit("/delete/1?answer=1", "etag=*").header("Location")).startsWith("/thread/1?");
    assertThat(postgres.count("answer")).isZero();
    assertThat(postgres.count("question")).isEqualTo(1);
  }
}
