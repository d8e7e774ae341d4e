package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.SharedApp;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryCountIT extends SharedApp {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/?tag=sql",
        "/search?q=vacuum",
        "/thread/1",
        "/question",
        "/question?q=vacuum",
        "/question/1"
      })
  void theQueriesForAPageDoNotGrowWithItsRows(String path) throws SQLException {
    postgres.execute("create extension if not exists pg_stat_statements");
    addPosts(1, 2);
    int forFew = queriesFor(path);

    addPosts(3, 20);

    assertThat(queriesFor(path)).isBetween(1, forFew);
  }

  /** Each by an author of its own; the answers go to the first question. */
  private static void addPosts(int first, int last) throws SQLException {
    postgres.execute(
        """
        insert into question (email, text, tags)
        select n || '@example.com', 'Why vacuum?', '{sql}' from generate_series(%1$d, %2$d) n;
        insert into answer (question_id, email, text)
        select 1, n || '@example.org', 'Vacuum frees space.' from generate_series(%1$d, %2$d) n
        """
            .formatted(first, last));
  }

  private static int queriesFor(String path) throws SQLException {
    postgres.execute("select pg_stat_statements_reset()");
    assertThat(app.get(path).status()).isEqualTo(200);
    return Integer.parseInt(
        postgres.select(
            "select sum(calls) from pg_stat_statements where userid = 'askwire'::regrole and query ~* '^\\s*(select|with)'"));
  }
}
