package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.App;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Answers to a locked question keep the app busy, so that further posts share statements. */
class BusyPostsIT extends SharedApp {
  private static final int HELD_UP = 4;

  private final AtomicInteger turn = new AtomicInteger();
  private Connection locker;
  private CompletableFuture<List<Reply>> heldUp;

  @BeforeEach
  void holdUpSomeAnswers() throws SQLException {
    postgres.execute("insert into question (email, text) values ('', 'Locked'), ('', 'Free')");
    locker = postgres.connect();
    locker.setAutoCommit(false);
    try (Statement statement = locker.createStatement()) {
      statement.execute("select from question where id = 1 for update");
    }
    heldUp =
        CompletableFuture.supplyAsync(
            () -> atOnce(HELD_UP, () -> app.post("/question/1/answer", POST)));
    await()
        .atMost(App.PATIENCE)
        .until(() -> postgres.count("pg_stat_activity where wait_event_type = 'Lock'") == HELD_UP);
  }

  @AfterEach
  void letThemGo() throws SQLException {
    locker.close();
    heldUp.join();
  }

  @Test
  void eachReplyNamesItsOwnRow() throws SQLException {
    for (Reply reply :
        atOnce(32, () -> send(turn.incrementAndGet(), "/question", "/question/2/answer"))) {
      JsonNode post = reply.json(201);
      assertThat(app.get(reply.header("Location")).json(200)).isEqualTo(post);
    }
    assertThat(postgres.count("question")).isEqualTo(2 + 16);
    assertThat(postgres.count("answer where question_id = 2")).isEqualTo(16);
  }

  @Test
  void aRefusedPostCostsTheOthersNothing() throws SQLException {
    List<Reply> replies =
        atOnce(32, () -> send(turn.incrementAndGet(), "/question/9/answer", "/question/2/answer"));

    assertThat(replies).filteredOn(reply -> reply.status() == 404).hasSize(16);
    assertThat(replies).filteredOn(reply -> reply.status() == 201).hasSize(16);
    assertThat(postgres.count("answer where question_id = 2")).isEqualTo(16);
  }

  private static Reply send(int number, String... paths) {
    return app.post(paths[number % paths.length], post("ann@example.com", "Post " + number));
  }
}
