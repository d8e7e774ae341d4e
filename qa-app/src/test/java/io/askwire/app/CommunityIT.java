package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommunityIT extends SharedApp {
  private static final String BOB = "?email=bob@example.com";

  @BeforeEach
  void askAndAnswerTwice() throws SQLException {
    app.post("/question", tagged("[\" Java \", \"C#\", \"java\"]")).json(201);
    app.post("/question/1/answer", POST).json(201);
    app.post("/question/1/answer", POST).json(201);
  }

  @Test
  void tagsAreLowerCasedAndAnEditWithoutThemKeepsThem() {
    assertThat(app.send("PUT", "/question/1", POST).json(200).get("tags"))
        .hasToString("[\"java\",\"c#\"]");
    assertThat(app.send("PUT", "/question/1", tagged("[]")).json(200).get("tags")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"a\"", "[1]", "[\"a b\"]", "[\"..\"]", "[\"a\",\"b\",\"c\",\"d\",\"e\",\"f\"]"})
  void badTagsAreNamed(String tags) {
    app.post("/question", tagged(tags)).isProblem(400, "tags", "tags");
  }

  @ParameterizedTest
  @CsvSource({"/question/1, question", "/question/1/answer/1, answer"})
  void ofEditsThatReadTheSameVersionOneWins(String path, String table) throws SQLException {
    String read = app.get(path).header("ETag");
    AtomicInteger editor = new AtomicInteger();
    assertThat(
            atOnce(
                3,
                () ->
                    app.send(
                        "PUT",
                        path,
                        post("a@b", "v" + editor.incrementAndGet()),
                        "If-Match",
                        read)))
        .extracting(Reply::status)
        .containsExactlyInAnyOrder(200, 412, 412);

    String current = app.send("PUT", path, POST).header("ETag");
    assertThat(app.get(path).header("ETag")).isEqualTo(current);
    postgres.execute("update " + table + " set text = 'by SQL'");
    app.send("DELETE", path, "", "If-Match", current).isProblem(412, "edited since");
  }

  @ParameterizedTest
  @CsvSource({"/question/1, question", "/question/1/answer/1, answer"})
  void eachPersonHasOneVoteAndItLeavesTheRowAlone(String path, String table) throws SQLException {
    postgres.execute("update " + table + " set imported_score = 10");
    String version = "select xmin from " + table + " where id = 1";
    String before = postgres.select(version);

    assertThat(atOnce(4, () -> vote(path, "bob", 1))).extracting(Reply::status).containsOnly(200);
    assertThat(vote(path, "cy", 1).json(200).get("score").asInt()).isEqualTo(12);
    assertThat(vote(path, "BOB", -1).json(200).get("score").asInt()).isEqualTo(10);
    vote(path, "bob", 0).json(200);
    vote(path, "ann", 1).isProblem(403, "your own");
    vote(path, "bob", 2).isProblem(400, "value", "1, -1 or 0");
    assertThat(app.get(path).json(200).get("score").asInt()).isEqualTo(11);
    assertThat(postgres.select(version)).isEqualTo(before);
  }

  @Test
  void aWholeNumberMayHaveAPointButNoFractionOrQuotes() {
    String vote = "{\"email\": \"bob@example.com\", \"value\": %s}";
    app.send("PUT", "/question/1/vote", vote.formatted("0.5"))
        .isProblem(400, "value", "whole number");
    app.send("PUT", "/question/1/vote", vote.formatted("\"1\""))
        .isProblem(400, "value", "not a JSON string");
    assertThat(
            app.send("PUT", "/question/1/vote", vote.formatted("1.0"))
                .json(200)
                .get("score")
                .asInt())
        .isOne();
  }

  @Test
  void oneAnswerAtMostIsAcceptedAndThatIsNoEdit() throws SQLException {
    AtomicInteger turn = new AtomicInteger();
    assertThat(atOnce(6, () -> accept(1 + turn.incrementAndGet() % 2)))
        .extracting(Reply::status)
        .containsOnly(204);
    accept(2);
    accept(3).isProblem(404, "no answer 3");
    assertThat(app.get("/question/1").json(200).get("acceptedAnswerId").asInt()).isEqualTo(2);
    assertThat(postgres.count("answer where updated_at <> created_at")).isZero();

    app.send("DELETE", "/question/1/accepted", "");
    assertThat(postgres.count("answer where accepted")).isZero();
  }

  @Test
  void followsAndMutesAreListedUntilTheyAreTakenBack() {
    List<String> choices =
        List.of(
            "follow/question/1",
            "follow/tag/C%23",
            "mute/question/1",
            "mute/tag/go",
            "mute/all",
            "mute/all");
    choices.forEach(choice -> choose("PUT", choice));
    assertThat(app.get("/subscription" + BOB).json(200).toString().replace("\"", ""))
        .isEqualTo(
            "{follows:{questions:[1],tags:[c#]},mutes:{questions:[1],tags:[go]},mutesAll:true}");

    choices.forEach(choice -> choose("DELETE", choice));
    assertThat(app.get("/subscription" + BOB).json(200).toString().replace("\"", ""))
        .isEqualTo("{follows:{questions:[],tags:[]},mutes:{questions:[],tags:[]},mutesAll:false}");
    app.send("PUT", "/subscription/follow/question/9" + BOB, "").isProblem(404, "no question 9");
  }

  private static void choose(String method, String choice) {
    assertThat(app.send(method, "/subscription/" + choice + BOB, "").status()).isEqualTo(204);
  }

  private static Reply accept(int answer) {
    return app.send("PUT", "/question/1/accepted", "{\"answerId\": " + answer + "}");
  }

  private static Reply vote(String path, String voter, int value) {
    return app.send(
        "PUT",
        path + "/vote",
        "{\"email\": \"%s@example.com\", \"value\": %d}".formatted(voter, value));
  }

  private static String tagged(String tags) {
    return "{\"email\": \"ann@example.com\", \"text\": \"Why?\", \"tags\": " + tags + "}";
  }
}
