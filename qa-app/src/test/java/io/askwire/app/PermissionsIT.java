package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.askwire.app.harness.Endpoints;
import io.askwire.app.harness.GuardedApp;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Tries each row of permissions.csv as a stranger, another user, the author and an admin. */
class PermissionsIT extends GuardedApp {
  private static final String POSTS =
      """
      delete from question; delete from askwire_app.deleted_post; delete from askwire_app.allowance;
      delete from askwire_app.person where name = 'New';
      alter table askwire_app.revision alter id restart;
      select set_config('askwire.actor', 'author@example.com', true);
      insert into question (id, email, text, tags) select n, 'author@example.com', 'Why', '{java}' from generate_series(1, 2) n;
      insert into answer (id, question_id, email, text) select n, 1, 'author@example.com', 'So' from generate_series(1, 2) n;
      delete from answer where id = 2; delete from question where id = 2;
      update question set text = 'Why?'; update answer set text = 'So.'
      """;
  private static final String CONTENT =
      "select concat((select array_agg(question) from question), (select array_agg(answer) from answer))";

  private record Row(boolean api, String request, String body, List<Integer> statuses) {
    static Row parse(String line) {
      List<String> cells = List.of(line.split("\\s*\\|\\s*"));
      List<Integer> statuses = cells.stream().skip(3).map(Integer::valueOf).toList();
      return new Row(cells.get(0).equals("api"), cells.get(1), cells.get(2), statuses);
    }
  }

  private record Caller(String email, String token, String cookie, String csrf) {
    static final Caller STRANGER = new Caller("stranger@example.com", "", "", "");

    static Caller of(String email) {
      Visitor visitor = signedIn(email);
      return new Caller(email, visitor.newApiToken(), visitor.cookieHeader(), visitor.csrfToken());
    }

    Reply send(Row row) {
      String[] request = row.request().split(" ", 2);
      return row.api()
          ? guarded.send(request[0], request[1], row.body(), "Authorization", token)
          : guarded.send(
              request[0],
              request[1],
              request[0].equals("GET") ? "" : row.body() + "&csrf=" + csrf,
              "Cookie",
              cookie,
              "Accept",
              "text/html",
              "Content-Type",
              "application/x-www-form-urlencoded");
    }
  }

  @TestFactory
  Stream<DynamicTest> eachCallerMayDoWhatTheTableSaysAndSeesNoOtherAddress() throws IOException {
    List<Caller> callers =
        List.of(
            Caller.STRANGER,
            Caller.of("other@example.com"),
            Caller.of("author@example.com"),
            Caller.of("root@example.com"));
    return rows().stream().map(row -> dynamicTest(row.request(), () -> check(row, callers)));
  }

  @Test
  void theTableLeavesNoEndpointOut() throws IOException {
    List<String> tried =
        rows().stream().map(row -> row.request().replaceFirst("\\?.*", "")).toList();

    assertThat(Endpoints.asPatterns())
        .contains("PUT /question/[^/]+")
        .filteredOn(endpoint -> tried.stream().noneMatch(request -> request.matches(endpoint)))
        .isEmpty();
  }

  private static void check(Row row, List<Caller> callers) throws SQLException {
    List<Integer> statuses = new ArrayList<>();
    for (Caller caller : callers) {
      postgres.execute(POSTS);
      String before = postgres.select(CONTENT);
      Reply reply = caller.send(row);
      statuses.add(reply.status());
      assertThat(reply.response().body().replace(caller.email(), ""))
          .as(row.request())
          .doesNotContainPattern("(author|other|root)(@|%40)");
      if (reply.status() >= 400) {
        assertThat(postgres.select(CONTENT)).as(row.request()).isEqualTo(before);
      }
    }
    assertThat(statuses).as(row.request()).isEqualTo(row.statuses());
  }

  private static List<Row> rows() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/permissions.csv")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(Row::parse)
        .toList();
  }
}
