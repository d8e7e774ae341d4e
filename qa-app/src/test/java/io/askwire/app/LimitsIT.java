package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.askwire.app.harness.GuardedApp;
import io.askwire.app.harness.Reply;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What one member can have under way. */
class LimitsIT extends GuardedApp {
  @BeforeEach
  void writeLargePosts() throws SQLException {
    postgres.execute(
        "insert into question (email, text) select 'a', repeat('Words. ', 14000) from generate_series(1, 30)");
  }

  @Test
  void aPageOfLargePostsEndsEarlyAndItsNextLeavesNoneOut() {
    List<Long> ids = new ArrayList<>();
    for (String next = "/question?limit=100"; next != null; ) {
      Reply reply = app.get(next);
      assertThat(reply.response().body().length()).isLessThan(2_100_000);
      reply.json(200).get("items").forEach(item -> ids.add(item.get("id").asLong()));
      next = reply.json(200).path("next").textValue();
    }

    assertThat(ids).hasSize(30).doesNotHaveDuplicates();
  }

  @Test
  void aMemberWithTooManyRequestsIsRefusedWhileOthersAndHealthAreServed() throws Exception {
    String ann = signedIn("ann@example.com").newApiToken();
    String bob = signedIn("bob@example.com").newApiToken();
    List<CompletableFuture<Reply>> requests;
    try (var session = postgres.connect();
        var lock = session.createStatement()) {
      session.setAutoCommit(false);
      lock.execute("lock table askwire_app.vote");
      requests =
          Stream.generate(
                  () ->
                      CompletableFuture.supplyAsync(
                          () -> guarded.send("GET", "/thread/1", "", "Authorization", ann),
                          task -> new Thread(task).start()))
              .limit(30)
              .toList();
      await().until(() -> requests.stream().filter(CompletableFuture::isDone).count() == 6);

      guarded.send("GET", "/tag", "", "Authorization", bob).json(200);
      guarded.send("GET", "/q/health/ready", "", "Authorization", ann).json(200);
    }

    assertThat(
            requests.stream()
                .collect(
                    Collectors.groupingBy(
                        request -> request.join().status(), Collectors.counting())))
        .isEqualTo(Map.of(200, 24L, 429, 6L));
  }

  @Test
  void aReroutedRequestGivesItsPermitBack() {
    for (int request = 0; request < 30; request++) {
      assertThat(app.get("/nowhere/").status()).isEqualTo(404);
      assertThat(app.get("/tag/").status()).isEqualTo(200);
    }
  }
}
