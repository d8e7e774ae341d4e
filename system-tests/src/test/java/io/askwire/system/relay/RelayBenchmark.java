package io.askwire.system.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RabbitMq;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The relay's throughput beside Debezium Server's, with fsync on. On demand: see
 * docs/performance.md.
 */
class RelayBenchmark {
  private static final int ROWS_OF_A_TRANSACTION = 100;
  private static final int RUNS = 4;

  @AutoClose private static final Postgres POSTGRES = Postgres.embedded(Map.of("fsync", "on"));

  private final Database database = POSTGRES.createDatabase();

  @BeforeEach
  void createProducts() {
    database.execute(
        "create table products (id bigserial primary key, name text, price numeric(10, 2), made timestamptz default now())");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void intoNats(boolean ours) throws Exception {
    int port = Machine.freePort();
    var monitor = new Http(Machine.freePort());
    String url = "nats://127.0.0.1:" + port;
    try (var server =
        Program.start(
            Machine.program("nats-server", "/usr/sbin"),
            Map.of(),
            "-js",
            "-a=127.0.0.1",
            "-p=" + port,
            "-m=" + monitor.port(),
            "-sd=" + Machine.folder("nats"))) {
      server.awaitLog("Server is ready");
      time(
          "NATS JetStream",
          ours,
          ours ? relayTo(url) : DebeziumServer.start(database, DebeziumServer.toNats(url)),
          100_000,
          () -> monitor.get("/jsz").json().required("messages").asLong());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void intoRabbitMq(boolean ours) throws Exception {
    RabbitMq broker = RabbitMq.emptied();
    String name = database.name();
    try (Connection connection = broker.connect()) {
      Channel channel = connection.createChannel();
      channel.exchangeDeclare(name, "topic", true);
      channel.queueDeclare(name, true, false, false, Map.of());
      channel.queueBind(name, name, "#");
      time(
          "RabbitMQ",
          ours,
          ours
              ? relayTo(broker.url() + "?exchange=" + name)
              : DebeziumServer.start(database, DebeziumServer.toRabbitMq(broker, name)),
          30_000,
          () -> channel.messageCount(name));
      channel.queueDelete(name);
    }
  }

  private Program relayTo(String url) {
    return RunningRelay.start(
            database,
            Map.of("JAVA_OPTS", "-Xmx256m"),
            List.of("--prefix=shop", "--tables=products", "--to=" + url))
        .program();
  }

  /** Each run lasts from the first insert until the broker holds the last row. */
  private void time(String sink, boolean ours, Program sender, int rows, Callable<Long> held)
      throws Exception {
    List<Long> rates = new ArrayList<>();
    try (sender;
        Handle session = database.open()) {
      for (int run = 1; run <= RUNS; run++) {
        long expected = (long) run * rows;
        long start = System.nanoTime();
        for (int row = 0; row < rows; row += ROWS_OF_A_TRANSACTION) {
          session.execute(
              "insert into products (name, price) select 'Product ' || n, n from generate_series(1, ?) n",
              ROWS_OF_A_TRANSACTION);
        }
        sender.awaitThat("all rows have arrived", () -> held.call() >= expected);
        rates.add(rows * 1_000_000_000L / (System.nanoTime() - start));
      }
      sender.stop();
    }
    assertThat(held.call()).isEqualTo((long) RUNS * rows);
    System.out.printf(
        "%s into %s, rows/s in each run of %,d: %s%n",
        ours ? "The relay" : "Debezium Server", sink, rows, rates);
  }
}
