package io.askwire.system.faults;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/** {@code askwire app} and {@code askwire router} on a PostgreSQL server of the test's own. */
final class SeparatePrograms implements Installation {
  private static final String RELOADED = "The edited routes are live";

  private final RabbitMq rabbit = RabbitMq.emptied();
  private final Postgres postgres = Postgres.embedded(Map.of("deadlock_timeout", "100ms"));
  final Scenario scenario = new Scenario(postgres);
  private final RoutesFolder routes = new RoutesFolder(scenario.copyRoutes());
  private final Sinks sinks = new Sinks(scenario.smtp, scenario.x, rabbit);
  private final Supervised app;
  Supervised router;

  SeparatePrograms() throws Exception {
    scenario.settings.put("ASKWIRE_AMQP_URL", rabbit.url());
    app = new Supervised(() -> scenario.launch("app"), scenario.app);
    router = launchRouter();
    app.awaitReady();
    router.awaitReady();
  }

  @Override
  public Jdbi database() {
    Map<String, String> login = scenario.database.settings();
    return Jdbi.create(
        login.get("ASKWIRE_DB_URL"),
        login.get("ASKWIRE_DB_USER"),
        login.get("ASKWIRE_DB_PASSWORD"));
  }

  @Override
  public Http app() {
    return scenario.app;
  }

  @Override
  public Sinks sinks() {
    return sinks;
  }

  @Override
  public void suffer(Fault fault) throws Exception {
    switch (fault) {
      case ROUTER_KILLED -> kill(router);
      case APP_KILLED -> kill(app);
      case ROUTER_STOPPED -> {
        router.program().stop();
        router.awaitReady();
      }
      case ROUTER_FROZEN -> freezeRouter();
      case ROUTES_RELOADED -> reloadRoutes();
      case POSTGRES_KILLED -> crashPostgres();
      case POSTGRES_RESTARTED -> stopPostgresFor(Duration.ofSeconds(1));
      case POSTGRES_DOWN_FOR_60_S -> stopPostgresFor(Duration.ofSeconds(60));
      default -> throw new IllegalArgumentException(fault + " needs another installation");
    }
  }

  @Override
  public void close() throws IOException {
    router.program().close();
    scenario.close();
    postgres.close();
  }

  private Supervised launchRouter() {
    var console = new Http(Machine.freePort());
    var settings = new HashMap<>(scenario.settings);
    settings.put("ASKWIRE_ROUTER_PORT", Integer.toString(console.port()));
    return new Supervised(() -> Program.askwire(settings, "router"), console);
  }

  private static void kill(Supervised supervised) {
    assertThat(supervised.program().isAlive()).as("it lives until it is killed").isTrue();
    supervised.program().kill();
    supervised.awaitReady();
  }

  /** The standby takes over for good; the old router wakes, finds that out, and is retired. */
  private void freezeRouter() {
    Supervised frozen = router;
    Supervised standby = launchRouter();
    standby.awaitThat("it stands by", () -> !captureState(standby).isEmpty());
    frozen.program().freeze();
    router = standby;
    standby.awaitThat("it takes over", () -> captureState(standby).equals("streaming"));
    frozen.program().thaw();
    frozen.awaitThat("it gives way", () -> !captureState(frozen).equals("streaming"));
    frozen.program().stop();
  }

  private static String captureState(Supervised router) {
    JsonNode status = router.http().get("/api/status").json();
    return status.requiredAt("/capture/state").asText().toLowerCase(Locale.ROOT);
  }

  /** Changes how two channels send, and nothing of what they say. */
  private void reloadRoutes() throws IOException {
    long before = reloads();
    for (String file : List.of("channel-mail.yaml", "channel-rabbitmq.yaml")) {
      String route = routes.read(file);
      String concurrency = "concurrency: " + (route.contains("concurrency: 32") ? 24 : 32);
      routes.write(file, route.replaceFirst("concurrency: \\d+", concurrency));
    }
    Trial.outlast("the edited routes are live").until(() -> reloads() > before);
  }

  private long reloads() {
    return router.program().log().lines().filter(line -> line.contains(RELOADED)).count();
  }

  private void crashPostgres() throws IOException {
    Path lockFile = postgres.dataFolder().resolve("postmaster.pid");
    long pid = Long.parseLong(Files.readAllLines(lockFile).get(0));
    ProcessHandle server = ProcessHandle.of(pid).orElseThrow();
    List<ProcessHandle> all = Stream.concat(Stream.of(server), server.children()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    // An orphan that nobody has reaped counts as alive, but has no command.
    await("PostgreSQL is dead")
        .until(() -> all.stream().allMatch(process -> process.info().command().isEmpty()));
    Files.delete(lockFile);
    postgres.stop(); // Only frees the data folder.
    postgres.start();
  }

  private void stopPostgresFor(Duration outage) throws InterruptedException {
    postgres.stop();
    Thread.sleep(outage.toMillis());
    postgres.start();
  }
}
