package io.askwire.system.harness;

import static io.askwire.system.harness.Patience.await;

import java.io.IOException;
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

  public final Database database;
  public final SmtpServer smtp = new SmtpServer();
  public final XServer x = new XServer();
  public final Http app = new Http(Machine.freePort());
  public final Http console = new Http(Machine.freePort());

  /** The environment of the programs started from now on. */
  public final Map<String, String> settings = new HashMap<>();

  private final List<Program> programs = new ArrayList<>();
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

  /** Starts {@code ./askwire} without waiting for it. */
  public Program launch(String... arguments) {
    Program program = Program.askwire(settings, arguments);
    programs.add(program);
    return program;
  }

  public Program startApp() {
    return launch("app").awaitReady(app.port());
  }

  public Program startRouter() {
    return launch("router").awaitReady(console.port());
  }

  /** Waits until all that was committed so far has been through the rules. */
  public void awaitCaptured() {
    long marker = database.ask(MARKER, "Marker", "Marker");
    await("the router has read the marker")
        .until(
            () ->
                database.number("select count(*) from router.question where id = ?", marker) == 1);
  }

  /** Counts the rows of {@code router.outbox}, markers aside, that meet an SQL condition. */
  public long outboxRows(String condition) {
    return database.number(
        "select count(*) from router.outbox o where (%s) and not exists".formatted(condition)
            + " (select from question q where q.id = o.question_id and q.email = ?)",
        MARKER);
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
