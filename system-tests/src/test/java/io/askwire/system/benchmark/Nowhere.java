package io.askwire.system.benchmark;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** A route that drops every row, which leaves the insert, the log and Debezium's decoding. */
final class Nowhere implements Destination {
  private static final String ROUTE =
      """
      - from:
          uri: debezium-postgres:relay
          steps:
            - stop: {}
            - process:
                ref: sink
      """;

  private final Path route = Files.writeString(Machine.folder("route").resolve("drop.yaml"), ROUTE);
  private final Handle session;
  private Long first;

  Nowhere(Database database) throws IOException {
    session = database.open();
  }

  @Override
  public String name() {
    return "nothing";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--route=" + route, "--to=file:" + route.resolveSibling("unused"));
  }

  /** The rows that the checkpoint has passed since the first call. */
  @Override
  public long count() {
    long sequence =
        session.select("select sequence from askwire_relay.checkpoint").mapTo(long.class).one();
    if (first == null) {
      first = sequence;
    }
    return sequence - first;
  }

  @Override
  public void close() {
    session.close();
  }
}
