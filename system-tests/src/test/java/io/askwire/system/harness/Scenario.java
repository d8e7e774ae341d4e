package io.askwire.system.harness;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Askwire's programs on a database of their own, with mail and X going to local servers. */
public final class Scenario implements AutoCloseable {
  /** The author of the posts by which a test learns that the router has caught up. */
  public static final String MARKER = "marker@example.org";

  public static final String PUBLIC_URL = "https://qa.example.com";

  private static final long FIRST_MARKER_ID = 1_000_000_000;

  public final Database database;
  public final SmtpServer smtp = new SmtpServer();
  public final XServer x = new XServer();
  public final Http app = new Http(Machine.freePort());
  public final Http console = new Http(Machine.freePort());

  /** The environment of the programs started from now on. */
  public final Map<String, String> settings = new HashMap<>();

  private final List<Program> programs = new ArrayList<>();
  private long nextMarkerId = FIRST_MARKER_ID;
  private RabbitMq rabbit;
  private Sent seen = new Sent(List.of(), List.of(), List.of());

  /** A scenario without tables, which {@link #startApp} creates. */
  public Scenario(Postgres postgres) throws IOException {
    database = postgres.createDatabase();
    settings.putAll(database.settings());
    settings.putAll(x.settings());
    settings.put("ASKWIRE_SMTP_URL", smtp.url());
    // Maven has just built the programs, and a second build would clean under its feet.
    settings.put("ASKWIRE_BUILD", "off");
    settings.put("ASKWIRE_AUTH", "open");
    settings.put("ASKWIRE_PUBLIC_URL", PUBLIC_URL);
    settings.put("ASKWIRE_HTTP_PORT", Integer.toString(app.port()));
    settings.put("ASKWIRE_ROUTER_PORT", Integer.toString(console.port()));
  }

  /** A scenario on the shared server, for a test that writes by SQL. */
  public static Scenario withTables() throws IOException, SQLException {
    var scenario = new Scenario(Postgres.shared());
    scenario.database.createTables();
    return scenario;
  }

  /** Turns the RabbitMQ channel on, or skips the test if the broker is not installed. */
  public RabbitMq useRabbitMq() throws Exception {
    rabbit = RabbitMq.emptied();
    settings.put("ASKWIRE_AMQP_URL", rabbit.url());
    return rabbit;
  }

  /** Points the router at a copy of the shipped routes, for the test to edit. */
  public Path copyRoutes() throws IOException {
    Path shipped = Machine.PROJECT.resolve("src/main/resources/routes");
    Path copy = Machine.folder("routes").resolve("routes");
    try (var paths = Files.walk(shipped)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(shipped.relativize(path)));
      }
    }
    settings.put("ASKWIRE_ROUTES_DIR", copy.toString());
    return copy;
  }

  /** Starts {@code ./askwire} without waiting for it. */
  public Program launch(String... arguments) {
    Program program = Program.askwire(settings, arguments);
    programs.add(program);
    return program;
  }

  /** Starts a further process, on a port of its own. */
  public Instance launchAnother(String... arguments) {
    var http = new Http(Machine.freePort());
    var own = new HashMap<>(settings);
    own.put(
        arguments[0].equals("app") ? "ASKWIRE_HTTP_PORT" : "ASKWIRE_ROUTER_PORT",
        Integer.toString(http.port()));
    Program program = Program.askwire(own, arguments);
    programs.add(program);
    return new Instance(program, http);
  }

  public Program startApp() {
    return launch("app").awaitReady(app.port());
  }

  public Program startRouter() {
    return launch("router").awaitReady(console.port());
  }

  /** Waits until all that was committed so far has been through the rules. */
  public void awaitCaptured() {
    long marker = nextMarkerId++;
    database.execute(
        "insert into question (id, email, text) values (?, ?, ?)", marker, MARKER, "Marker");
    await("the router has read the marker")
        .until(
            () ->
                database.number("select count(*) from router.question where id = ?", marker) == 1);
  }

  /** Counts the rows of {@code router.outbox}, markers aside, that meet an SQL condition. */
  public long outboxRows(String condition) {
    return database.number(
        "select count(*) from router.outbox where question_id < ? and (" + condition + ")",
        FIRST_MARKER_ID);
  }

  /** Waits until that many rows of the outbox meet the condition. */
  public void awaitOutboxRows(long count, String condition) {
    await("outbox rows where " + condition)
        .untilAsserted(() -> assertThat(outboxRows(condition)).isEqualTo(count));
  }

  /** The router's count of a question's live answers. */
  public long answerCount(long question) {
    return database.number("select answer_count from router.question where id = ?", question);
  }

  /** Waits until nothing more will be sent, and returns what arrived since the last call. */
  public Sent settle() throws Exception {
    awaitCaptured();
    String pending = "select count(*) from router.outbox where state in ('waiting', 'deferred')";
    await("the outbox is drained").until(() -> database.number(pending) == 0);
    Sent before = seen;
    seen =
        new Sent(
            smtp.mails().stream().filter(mail -> !mail.to().equals(MARKER)).toList(),
            x.posts(),
            rabbit == null
                ? List.of()
                : rabbit.events().stream().filter(Scenario::isReal).toList());
    return new Sent(
        added(before.mails(), seen.mails()),
        added(before.posts(), seen.posts()),
        added(before.events(), seen.events()));
  }

  @Override
  public void close() throws IOException {
    programs.forEach(Program::close);
    smtp.close();
    x.close();
  }

  private static boolean isReal(Event event) {
    return !event.data().path("email").asText().equals(MARKER);
  }

  private static <T> List<T> added(List<T> before, List<T> now) {
    return now.subList(before.size(), now.size());
  }
}
