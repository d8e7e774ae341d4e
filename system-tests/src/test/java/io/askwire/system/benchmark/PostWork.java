package io.askwire.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** New questions from 32 connections: by wrk through qa-app, or by pgbench. No router runs. */
final class PostWork {
  private static final int CONNECTIONS = 32;
  private static final Row POSTS =
      Row.rate("POST /question, 32 connections, posts/s", Target.percentOfCeiling(50));

  /** wrk knows only durations, so this holds it to an exact number of requests. */
  private static final String WRK_SCRIPT =
      """
      wrk.method = "POST"
      wrk.headers["Content-Type"] = "application/json"
      wrk.body = '{"email": "asker@example.com", "text": "%s"}'
      local total, begun, created = %d, 0, 0
      function delay()
        begun = begun + 1
        return begun <= total and 0 or 3600000
      end
      function response(status, headers, body)
        if status ~= 201 then print(body) os.exit(1) end
        created = created + 1
        if created == total then os.exit(0) end
      end
      """;

  private final Path script = Machine.folder("posts").resolve("script");
  private final Scenario scenario;
  private final Side side;
  private final Report report;
  private long posted;

  PostWork(Scenario scenario, Side side, Report report) {
    this.scenario = scenario;
    this.side = side;
    this.report = report;
  }

  void measure() throws Exception {
    int eachConnection = Math.max(1, Options.rows(32_000) / CONNECTIONS);
    Figure rates;
    if (side == Side.BARE) {
      assertThat(scenario.launch("app", "--tables-only").awaitExit()).isZero();
      rates = Figure.measure(eachConnection, this::pgbench);
    } else {
      Program app = scenario.startApp();
      rates = Figure.measure(eachConnection, this::wrk);
      app.stop();
    }
    assertThat(scenario.database.number("select count(*) from question")).isEqualTo(posted);
    report.add(POSTS, side, rates);
  }

  private double wrk(int eachConnection) throws Exception {
    int posts = CONNECTIONS * eachConnection;
    Files.writeString(script, WRK_SCRIPT.formatted(Options.text(), posts));
    var watch = new Stopwatch();
    run(
        posts,
        "wrk",
        "-t1",
        "-c" + CONNECTIONS,
        "-d5m",
        "-s",
        script.toString(),
        scenario.app.url("/question"));
    return posts / watch.seconds();
  }

  /** Its own figure, which leaves out the time to connect. */
  private double pgbench(int eachConnection) throws Exception {
    Files.writeString(
        script,
        "insert into question (email, text) values ('asker@example.com', '%s') returning id"
            .formatted(Options.text()));
    String url =
        "postgresql://postgres@127.0.0.1:%d/%s"
            .formatted(scenario.database.port(), scenario.database.name());
    String output =
        run(
            CONNECTIONS * eachConnection,
            "pgbench",
            "-n",
            "-Mprepared",
            "-c" + CONNECTIONS,
            "-t" + eachConnection,
            "-f",
            script.toString(),
            url);
    return Double.parseDouble(output.replaceFirst("(?s).*\ntps = ([0-9.]+).*", "$1"));
  }

  private String run(int posts, String program, String... arguments) throws Exception {
    try (Program load = Program.start(Machine.program(program), Map.of(), arguments)) {
      load.handle().onExit().get(5, TimeUnit.MINUTES);
      assertThat(load.awaitExit()).as(load.log()).isZero();
      posted += posts;
      return load.log();
    }
  }
}
