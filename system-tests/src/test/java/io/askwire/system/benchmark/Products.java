package io.askwire.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Program;
import io.askwire.system.relay.DebeziumServer;
import io.askwire.system.relay.RunningRelay;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The table that is relayed. The server makes its rows, so the writer costs next to nothing. */
final class Products implements AutoCloseable {
  /** 100, or as many as make a megabyte. */
  private static final int ROWS_OF_A_TRANSACTION =
      Math.max(1, Math.min(100, 1_000_000 / Options.ROW_BYTES));

  private static byte[] sampleBody;

  private final Database database;
  private final Handle session;
  private final String text = Options.text();
  private long inserted;

  Products(Database database) throws SQLException {
    this.database = database;
    database.run(
        """
        create table products (id bigserial primary key, description text storage external,
          price numeric(10, 2), made timestamptz default now());
        create procedure add_products(total int, together int, words text) language plpgsql as $$
        begin
          for lowest in 1..total by together loop
            insert into products (description, price)
            select words, n from generate_series(lowest, least(lowest + together - 1, total)) n;
            commit;
          end loop;
        end $$
        """);
    session = database.open();
  }

  void insert(int rows) {
    session.execute("call add_products(?, ?, ?)", rows, ROWS_OF_A_TRANSACTION, text);
    inserted += rows;
  }

  long inserted() {
    return inserted;
  }

  Program startRelay(Destination destination, String... more) {
    List<String> options = new ArrayList<>(List.of("--prefix=shop", "--tables=products"));
    options.addAll(destination.relayOptions());
    options.addAll(List.of(more));
    return RunningRelay.start(database, Options.ASKWIRE, options).program();
  }

  Program startPeer(Broker broker, Side side) {
    Map<String, String> settings = new HashMap<>(broker.peerSettings());
    if (side == Side.TUNED) {
      settings.put("source.poll.interval.ms", "5");
      settings.put("source.max.batch.size", "4096");
      settings.put("source.max.queue.size", "16384");
      settings.putAll(broker.peerTuning());
      settings.putAll(Options.tuning());
    }
    return DebeziumServer.start(database, settings);
  }

  /** What the relay sends for a row. */
  byte[] sampleBody() throws Exception {
    if (sampleBody == null) {
      try (var file = new JsonLines();
          Program relay = startRelay(file)) {
        insert(1);
        relay.awaitThat("it has sent the row", () -> file.progress() == 1);
        sampleBody = file.lastEvent().orElseThrow().toString().getBytes(UTF_8);
      }
    }
    return sampleBody;
  }

  @Override
  public void close() {
    session.close();
  }
}
