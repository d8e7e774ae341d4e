package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.askwire.app.harness.App;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PlainSqlIT extends SharedApp {
  private static String takeIds(int count) {
    return "insert into question (id, email, text) select generate_series(1, %d), '', ''"
        .formatted(count);
  }

  @Test
  void concurrentPostsStepPastIdsThatSqlTook() throws SQLException {
    postgres.execute(takeIds(100_000));

    assertThat(atOnce(32, () -> app.post("/question", POST)))
        .extracting(Reply::status)
        .containsOnly(201);
    assertThat(postgres.count("question")).isEqualTo(100_032);
  }

  @Test
  void soDoesAnAnswerWithAKey() throws SQLException {
    postgres.execute(
        takeIds(1) + "; insert into answer (id, question_id, email, text) values (1, 1, '', '')");

    assertThat(
            app.post("/question/1/answer", POST, "Idempotency-Key", "k")
                .json(201)
                .get("id")
                .asLong())
        .isEqualTo(2);
  }

  @Test
  void aPostDoesNotWaitForAnOpenTransactionThatHoldsItsId() throws SQLException {
    try (Connection importer = postgres.connect();
        Statement statement = importer.createStatement()) {
      importer.setAutoCommit(false);
      statement.execute(takeIds(5_000));
      app.post("/question", POST).json(201);
      importer.commit();
    }
    assertThat(postgres.count("question")).isEqualTo(5_001);
  }

  @Test
  void theLargestIdDoesNotExhaustTheSequence() throws SQLException {
    postgres.execute(
        takeIds(1)
            + "; insert into question (id, email, text) values (9223372036854775807, '', '')");

    assertThat(app.post("/question", POST).json(201).get("id").asLong()).isEqualTo(2);
    assertThat(app.get("/question").json(200).get("items")).hasSize(3);
  }

  @Test
  void aRowThatTheApiWouldRefuseCanStillBeRead() throws SQLException {
    postgres.execute(
        "insert into question (email, text, created_at) values ('a, b', '', 'infinity')");

    assertThat(app.get("/question/1").json(200).get("email").asText()).isEqualTo("a, b");
  }

  @Test
  void anEditOutwaitsAShortLock() throws SQLException {
    app.post("/question", POST).json(201);
    try (Connection other = postgres.connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("update question set text = 'theirs'");
      var edit =
          CompletableFuture.supplyAsync(() -> app.send("PUT", "/question/1", titled("T", "ours")));
      Set<String> waits = new HashSet<>();
      await()
          .atMost(App.PATIENCE)
          .ignoreExceptionsInstanceOf(AssertionError.class)
          .until(
              () -> {
                waits.add(
                    postgres.select(
                        "select xact_start from pg_stat_activity where wait_event = 'transactionid'"));
                return waits.size() == 2;
              });
      other.commit();
      assertThat(edit.join().json(200).get("text").asText()).isEqualTo("ours");
    }
  }
}
