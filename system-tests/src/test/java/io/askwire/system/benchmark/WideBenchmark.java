package io.askwire.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.RoutesFolder;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/**
 * The features that have no peer, with {@link Benchmark}'s options.
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=WideBenchmark</pre>
 */
class WideBenchmark extends Bench {
  private static final String RULE = "mail-question.yaml";

  @Test
  void decoding() throws Exception {
    relay(new Nowhere(scenario.database), 80_000);
  }

  @Test
  void http() throws Exception {
    relay(new HttpEndpoint(), 10_000);
  }

  @Test
  void file() throws Exception {
    relay(new JsonLines(), 60_000);
  }

  /** From the first row in the broker to the last. Each run is a first start, in a cold JVM. */
  @Test
  void snapshot() throws Exception {
    int rows = Options.rows(200_000);
    try (var products = new Products(scenario.database)) {
      products.insert(rows);
      Figure rates = Figure.repeat(() -> snapshotRate(products, rows));
      add(
          Row.rate("Snapshot of %,d rows into NATS JetStream, rows/s".formatted(rows), Target.NONE),
          rates);
    }
  }

  @Test
  void reload() throws Exception {
    var routes = new RoutesFolder(scenario.copyRoutes());
    var console = new Console(scenario.console);
    Callable<Long> version = () -> console.status().requiredAt("/routes/version").asLong();
    startRouter();
    Figure millis =
        Figure.measure(
            1,
            once -> {
              long before = version.call();
              routes.replace(RULE, "[Askwire", "[Askwire!");
              return 1000 * new Stopwatch().secondsUntil(version, before, before + 1);
            });
    add(Row.cost("From a rule's saving until it is in force, ms", Target.NONE), millis);
  }

  /** Of the messages, a tenth wait, a hundredth are parked, and the rest were delivered. */
  @Test
  void console() throws Exception {
    int rows = Integer.getInteger("rows", 1_000_000);
    startRouter();
    new Console(scenario.console).perform("channels/mail/pause");
    scenario.database.execute(
        """
        insert into router.outbox (channel, message_id, rule, change_type, question_id, tags,
          recipient, summary, committed_at, last_attempt_at, state)
        select 'mail', md5(n::text), 'mail-question', 'question.created', n / 7, '[]',
          'user' || n % 50000 || '@example.com', 'Question ' || n / 7, now(), now(),
          case when n > 0.9 * ? then 'waiting' when n % 100 = 0 then 'parked' else 'delivered' end
        from generate_series(1, ?) n
        """,
        rows, rows);
    scenario.database.execute("vacuum analyze router.outbox");
    for (String path :
        List.of(
            "/",
            "/api/status",
            "/q/metrics",
            "/q/health/ready",
            "/messages",
            "/api/messages",
            "/api/messages?state=parked",
            "/api/messages?q=user7@example.com",
            "/api/messages?q=7")) {
      Figure millis = Figure.measure(10, requests -> meanMillis(path, requests));
      add(Row.cost("`GET %s`, outbox of %,d, ms".formatted(path, rows), Target.NONE), millis);
    }
  }

  private void relay(Destination destination, int rows) throws Exception {
    try (destination;
        var products = new Products(scenario.database)) {
      new RelayWork(products, report).alone(destination, Options.rows(rows));
    }
  }

  private static double snapshotRate(Products products, int rows) throws Exception {
    try (var stream = new NatsStream()) {
      var name = "--name=snapshot" + System.nanoTime();
      var starting = CompletableFuture.supplyAsync(() -> products.startRelay(stream, name));
      new Stopwatch().secondsUntil(stream::progress, 0, 1);
      double seconds = new Stopwatch().secondsUntil(stream::progress, 0, rows);
      starting.get().stop();
      assertThat(stream.count()).isEqualTo(rows);
      return rows / seconds;
    }
  }

  private void startRouter() throws Exception {
    scenario.database.createTables();
    scenario.startRouter();
  }

  private double meanMillis(String path, int requests) {
    var watch = new Stopwatch();
    for (int n = 0; n < requests; n++) {
      assertThat(scenario.console.get(path).status()).as(path).isEqualTo(200);
    }
    return 1000 * watch.seconds() / requests;
  }

  private static void add(Row row, Figure figure) {
    report.add(row, Side.ASKWIRE, figure);
  }
}
