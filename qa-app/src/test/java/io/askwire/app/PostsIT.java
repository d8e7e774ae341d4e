package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostsIT extends SharedApp {
  @ParameterizedTest
  @ValueSource(strings = {"", "/"})
  void aQuestionComesWithItsAnswers(String slash) {
    Reply asked = app.post("/question" + slash, POST);
    assertThat(asked.header("Location")).isEqualTo(app.url("/question/1"));
    assertThat(app.get("/question/1").json(200)).isEqualTo(asked.json(201));

    Reply answered = app.post("/question/1/answer" + slash, post("bob@example.com", "Because."));
    assertThat(answered.header("Location")).isEqualTo(app.url("/question/1/answer/1"));
    assertThat(app.get("/question/1/answer/1").json(200)).isEqualTo(answered.json(201));
    assertThat(app.get("/question/1").json(200).get("answers")).containsExactly(answered.json(201));
  }

  @Test
  void textIsKeptExactlyUpToItsLimit() throws SQLException {
    for (String text : List.of(" List<String> ${body} '; -- \\ \r\n\t日本語 ", "😀".repeat(100_000))) {
      long id = app.post("/question", post("ann@example.com", text)).json(201).get("id").asLong();
      assertThat(app.get("/question/" + id).json(200).get("text").asText()).isEqualTo(text);
      assertThat(postgres.select("select text from question where id = " + id)).isEqualTo(text);
    }
  }

  @Test
  void anAddressIsStrippedAndLowerCased() throws SQLException {
    app.post("/question", post(" O'Brien+X@Example.COM\u00a0\t", "Why?")).json(201);
    assertThat(postgres.select("select email from question")).isEqualTo("o'brien+x@example.com");
  }

  @Test
  void aBlankTitleIsStoredAsNullAndShownAsTheFirstLine() throws SQLException {
    JsonNode asked = app.post("/question", titled(" ", "\r\n  First \r\nSecond")).json(201);
    assertThat(asked.get("title").asText()).isEqualTo("First");
    assertThat(postgres.select("select title from question")).isNull();
  }

  @Test
  void aByteOrderMarkAndACharsetMakeNoDifference() {
    Reply asked =
        app.post(
            "/question",
            "\ufeff" + POST + "\r\n",
            "Content-Type",
            "Application/JSON; charset=utf-8");
    assertThat(asked.json(201).get("text").asText()).isEqualTo("Why?");
  }

  @Test
  void editsReplaceThePostAndMoveOnlyItsUpdateTime() {
    JsonNode asked = app.post("/question", titled("Old", "Why?")).json(201);
    app.post("/question/1/answer", POST).json(201);

    JsonNode edited = app.send("PUT", "/question/1", post("bob@example.com", "How?")).json(200);
    assertThat(edited).isEqualTo(app.get("/question/1").json(200));
    assertThat(edited.get("title").asText()).isEqualTo("How?");
    assertThat(edited.get("email").asText()).isEqualTo("bob@example.com");
    assertThat(edited.get("createdAt")).isEqualTo(asked.get("createdAt"));
    assertThat(edited.get("updatedAt")).isNotEqualTo(asked.get("updatedAt"));

    app.send("PUT", "/question/1/answer/1", post("bob@example.com", "So.")).json(200);
    assertThat(app.get("/question/1/answer/1").json(200).get("text").asText()).isEqualTo("So.");
  }

  @Test
  void aPostIsOneInsertInTheLogAndSendingItBackIsNoEdit() throws SQLException {
    postgres.execute("create publication posts for table question, answer");
    postgres.execute("select pg_create_logical_replication_slot('posts', 'pgoutput')");

    JsonNode asked = app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST, "Idempotency-Key", "k").json(201);
    app.send("PUT", "/question/1", asked.toString()).json(200);

    String messageTypes =
        postgres.select(
            """
        select string_agg(chr(get_byte(data, 0)), '')
        from pg_logical_slot_get_binary_changes(
          'posts', null, null, 'proto_version', '1', 'publication_names', 'posts')
        """);
    postgres.execute("select pg_drop_replication_slot('posts'); drop publication posts");
    assertThat(messageTypes.replaceAll("[^IUD]", "")).isEqualTo("II");
  }

  @Test
  void anIdInTheBodyTouchesNoOtherRow() {
    JsonNode first = app.post("/question", POST).json(201);
    String claiming =
        "{\"id\": 1, \"questionId\": 1, \"email\": \"eve@example.com\", \"text\": \"Mine\"}";

    assertThat(app.post("/question", claiming).json(201).get("id").asLong()).isEqualTo(2);
    app.send("PUT", "/question/2", claiming).json(200);
    app.post("/question/2/answer", claiming).json(201);
    assertThat(app.get("/question/1").json(200)).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "PUT", "DELETE"})
  void anAnswerIsReachedOnlyThroughItsQuestion(String method) {
    app.post("/question", POST).json(201);
    app.post("/question", POST).json(201);
    JsonNode answer = app.post("/question/1/answer", POST).json(201);

    app.send(method, "/question/2/answer/1", post("eve@example.com", "Mine"))
        .isProblem(404, "no answer 1 to question 2");
    assertThat(app.get("/question/1/answer/1").json(200)).isEqualTo(answer);
  }

  @Test
  void deletingAQuestionDeletesItsAnswers() throws SQLException {
    app.post("/question", POST).json(201);
    app.post("/question/1/answer", POST).json(201);
    app.post("/question/1/answer", POST).json(201);

    assertThat(app.send("DELETE", "/question/1/answer/1", "").status()).isEqualTo(204);
    assertThat(postgres.count("answer")).isEqualTo(1);
    assertThat(app.send("DELETE", "/question/1", "").status()).isEqualTo(204);
    assertThat(postgres.count("answer")).isZero();
    app.get("/question/1").isProblem(404, "no question 1");
  }

  @Test
  void theApiDescribesItself() {
    JsonNode api = app.get("/q/openapi?format=json").json(200);
    assertThat(api.get("paths").fieldNames())
        .toIterable()
        .contains("/question/{id}/vote", "/tag")
        .doesNotContain("/ask");
    assertThat(
            api.at("/paths/~1question/post/requestBody/content/application~1json/schema")
                .toString())
        .contains("QuestionDraft");
    assertThat(app.get("/q/swagger-ui/").response().body()).contains("swagger-ui");
    assertThat(app.get("/q/swagger-ui/").header("Content-Security-Policy"))
        .contains("script-src 'self' 'unsafe-inline'");
    assertThat(app.get("/q/metrics").response().body()).contains("jvm_memory_used_bytes");
  }
}
