package io.askwire.system.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGConnection;

/** One scenario's database. Each call is a transaction on a connection of its own. */
public final class Database {
  private static final Path MIGRATIONS =
      Machine.PROJECT.resolve("qa-app/src/main/resources/db/migration");
  private static final String LOGIN = "postgres";

  private final int port;
  private final String name;
  private final String url;
  private final Jdbi jdbi;

  Database(int port, String name) {
    this(List.of(port), name);
  }

  /** Of several servers, the test talks to the primary. The programs must find it themselves. */
  Database(List<Integer> ports, String name) {
    this.name = name;
    port = ports.get(0);
    String hosts = ports.stream().map(port -> "127.0.0.1:" + port).collect(joining(","));
    url = "jdbc:postgresql://" + hosts + "/" + name;
    jdbi = Jdbi.create(ports.size() > 1 ? url + "?targetServerType=primary" : url, LOGIN, LOGIN);
  }

  public String name() {
    return name;
  }

  /** Of the first server. */
  public int port() {
    return port;
  }

  public Map<String, String> settings() {
    return Map.of("ASKWIRE_DB_URL", url, "ASKWIRE_DB_USER", LOGIN, "ASKWIRE_DB_PASSWORD", LOGIN);
  }

  /** Runs qa-app's migrations, for a scenario that does not start qa-app. */
  public void createTables() throws IOException, SQLException {
    try (var files = Files.list(MIGRATIONS)) {
      for (Path file : files.sorted(Comparator.comparingInt(Database::version)).toList()) {
        run(Files.readString(file));
      }
    }
  }

  /** Runs several statements as they are written. */
  public void run(String script) throws SQLException {
    try (Handle handle = open();
        var statement = handle.getConnection().createStatement()) {
      statement.execute(script);
    }
  }

  /** Inserts a question and returns its id. */
  public long ask(String email, String title, String text) {
    return number(
        "insert into question (email, title, text) values (?, ?, ?) returning id",
        email,
        title,
        text);
  }

  /** Inserts an answer and returns its id. */
  public long answer(long question, String email, String text) {
    return number(
        "insert into answer (question_id, email, text) values (?, ?, ?) returning id",
        question,
        email,
        text);
  }

  /** Inserts that many questions in one transaction, by user1@example.com and so on. */
  public void askMany(int count) {
    execute(
        "insert into question (email, text) select 'user' || n || '@example.com', 'Question ' || n from generate_series(1, ?) n",
        count);
  }

  /** The addresses of the authors of {@link #askMany}. */
  public static List<String> users(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(n -> "user" + n + "@example.com").toList();
  }

  /** Inserts a question with three answers, which is worth 7 mails, 1 X post and 5 events. */
  public long askPopular(String title) {
    long question = ask("asker@example.com", title, "The body.");
    for (String author : List.of("first", "second", "third")) {
      answer(question, author + "@example.com", "The " + author + " answer.");
    }
    return question;
  }

  /** Loads rows in COPY's text format into a target such as {@code question (email, text)}. */
  public void copy(String target, List<String> rows) throws SQLException, IOException {
    try (Handle handle = open()) {
      handle
          .getConnection()
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("copy " + target + " from stdin", new StringReader(String.join("\n", rows)));
    }
  }

  public void execute(String sql, Object... arguments) {
    jdbi.useHandle(handle -> handle.execute(sql, arguments));
  }

  public long number(String sql, Object... arguments) {
    return jdbi.withHandle(handle -> handle.select(sql, arguments).mapTo(long.class).one());
  }

  public List<String> strings(String sql, Object... arguments) {
    return jdbi.withHandle(handle -> handle.select(sql, arguments).mapTo(String.class).list());
  }

  /** A connection to keep, for a transaction that spans other work. */
  public Handle open() {
    return jdbi.open();
  }

  private static int version(Path migration) {
    return Integer.parseInt(migration.getFileName().toString().replaceAll("^V(\\d+)__.*", "$1"));
  }
}
