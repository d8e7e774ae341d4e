package io.askwire.app.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** One app and one database for all the tests that leave both running. Each finds empty tables. */
public abstract class SharedApp {
  protected static final String POST = post("ann@example.com", "Why?");

  protected static Postgres postgres;
  protected static App app;

  @BeforeAll
  static void startOnce() throws Exception {
    if (app == null) {
      postgres = Postgres.started();
      postgres.execute("create table orders (id int); create table flyway_schema_history (id int)");
      app = new App(postgres, Map.of());
      Runtime.getRuntime().addShutdownHook(new Thread(SharedApp::stop));
      app.awaitReady();
    }
  }

  @BeforeEach
  void emptyTables() throws SQLException {
    postgres.execute(
        "truncate question, answer, askwire_app.idempotency_key, askwire_app.follow, askwire_app.ended_follow, askwire_app.mute restart identity");
  }

  protected static String post(String email, String text) {
    return Reply.JSON.valueToTree(Map.of("email", email, "text", text)).toString();
  }

  protected static String titled(String title, String text) {
    return Reply.JSON
        .valueToTree(Map.of("email", "ann@example.com", "title", title, "text", text))
        .toString();
  }

  protected static List<Reply> atOnce(int clients, Supplier<Reply> request) {
    List<CompletableFuture<Reply>> running =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(request, task -> new Thread(task).start()))
            .limit(clients)
            .toList();
    return running.stream().map(CompletableFuture::join).toList();
  }

  private static void stop() {
    app.close();
    try {
      postgres.close();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
