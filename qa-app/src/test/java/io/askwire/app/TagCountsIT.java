package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.askwire.app.harness.App;
import io.askwire.app.harness.SharedApp;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TagCountsIT extends SharedApp {
  @Test
  void theCountsFollowWhateverSqlDoes() throws SQLException {
    postgres.execute(ask(3, "{a,b,null}"));
    assertThat(counts()).containsExactly("a 3", "b 3");
    postgres.execute("update question set tags = '{b,c}' where id = 1");
    postgres.execute("update question set text = 'Edited'");
    assertThat(counts()).containsExactly("b 3", "a 2", "c 1");
    postgres.execute("delete from question where id = 1");
    assertThat(counts()).containsExactly("a 2", "b 2");
    postgres.execute("truncate question cascade");
    assertThat(counts()).isEmpty();
  }

  @Test
  void aWriterDoesNotWaitForAnotherWithTheSameTag() throws SQLException {
    try (Connection other = postgres.connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute(ask(1, "{a}"));
      app.post("/question", "{\"email\": \"a@b\", \"text\": \"Why?\", \"tags\": [\"a\"]}")
          .json(201);
      assertThat(counts()).containsExactly("a 1");
      other.commit();
    }
    assertThat(counts()).containsExactly("a 2");
  }

  @Test
  void housekeepingLeavesOneRowForEachTagInUse() throws Exception {
    postgres.execute(
        """
        insert into askwire_app.tag_use values ('a', 5, true), ('b', 2, true), ('c', 1, true), ('c', -1, false);
        insert into askwire_app.tag_use select 'a', 1 from generate_series(1, 60000)
        """);
    try (App another = new App(postgres, Map.of())) {
      another.awaitReady();
      await().atMost(App.PATIENCE).until(() -> postgres.count("askwire_app.tag_use") == 2);
    }
    assertThat(counts()).containsExactly("a 60005", "b 2");
  }

  private static String ask(int count, String tags) {
    return "insert into question (email, text, tags) select '', '', '%s' from generate_series(1, %d)"
        .formatted(tags, count);
  }

  private static List<String> counts() {
    return app.get("/tag")
        .json(200)
        .get("items")
        .valueStream()
        .map(tag -> tag.get("name").asText() + " " + tag.get("questions"))
        .toList();
  }
}
