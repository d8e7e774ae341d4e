package io.askwire.system.benchmark;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.SmtpSink;
import java.nio.file.Path;
import java.util.Map;

/** The router's peer: {@code peers/StockRoute.java}, on the libraries that the router ships. */
final class StockRoute {
  private static final String CHANGES =
      "debezium-postgres:stock?databaseHostname=127.0.0.1&databasePort=%d&databaseDbname=%s"
          + "&databaseUser=postgres&databasePassword=postgres&topicPrefix=stock&pluginName=pgoutput"
          + "&tableIncludeList=public.question,public.answer&publicationAutocreateMode=filtered"
          + "&offsetStorageFileName=%s";

  private StockRoute() {}

  /** Returns when it streams. */
  static Program start(Database database, SmtpSink smtp, Side side) {
    Path offsets = Machine.folder("stock-route").resolve("offsets");
    return Program.start(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            Map.of("CLASSPATH", "camel-router/target/lib/*"),
            "system-tests/src/test/resources/peers/StockRoute.java",
            CHANGES.formatted(database.port(), database.name(), offsets)
                + (side == Side.TUNED ? "&pollIntervalMs=5" : ""),
            smtp.url() + "?from=stock@localhost")
        .awaitLog("Processing messages");
  }
}
