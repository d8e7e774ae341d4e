package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdempotencyIT extends SharedApp {
  private static Reply postOnce(String path, String body) {
    return app.post(path, body, "Idempotency-Key", "key-1");
  }

  @Test
  void concurrentRetriesStoreOnePost() throws SQLException {
    List<Reply> replies = atOnce(32, () -> postOnce("/question", POST));

    assertThat(replies)
        .extracting(reply -> reply.json(201))
        .containsOnly(app.get("/question/1").json(200));
    assertThat(postgres.count("question")).isEqualTo(1);
  }

  @Test
  void aRetryGetsTheFirstResultEvenAfterADelete() throws SQLException {
    app.post("/question", POST).json(201);
    JsonNode first = postOnce("/question/1/answer", POST).json(201);
    postgres.execute("delete from question");

    assertThat(postOnce("/question/1/answer/", " " + POST).json(201)).isEqualTo(first);
    assertThat(postgres.count("answer")).isZero();
  }

  @Test
  void theSameKeyWithAnotherRequestIsRefused() throws SQLException {
    postOnce("/question", POST).json(201);

    postOnce("/question", post("ann@example.com", "How?"))
        .isProblem(422, "Idempotency-Key", "different request");
    postOnce("/question/1/answer", POST).isProblem(422, "Idempotency-Key", "different request");
    assertThat(postgres.count("question") + postgres.count("answer")).isEqualTo(1);
  }

  @Test
  void aRefusedRequestDoesNotUseUpItsKey() {
    postOnce("/question/7/answer", POST).isProblem(404, "no question 7");
    postOnce("/question", POST).json(201);
  }

  @Test
  void aKeyExpiresAfterADay() throws SQLException {
    postOnce("/question", POST).json(201);
    postgres.execute(
        "update askwire_app.idempotency_key set created_at = now() - interval '23:59'");
    assertThat(postOnce("/question", POST).json(201).get("id").asLong()).isEqualTo(1);

    postgres.execute(
        "update askwire_app.idempotency_key set created_at = now() - interval '24:01'");
    assertThat(postOnce("/question", POST).json(201).get("id").asLong()).isEqualTo(2);
    assertThat(postOnce("/question", POST).json(201).get("id").asLong()).isEqualTo(2);
  }
}
