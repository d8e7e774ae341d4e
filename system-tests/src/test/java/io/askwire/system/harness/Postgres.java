package io.askwire.system.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A PostgreSQL server with logical decoding. As root, it runs in a user namespace. */
public final class Postgres implements AutoCloseable {
  private static Postgres shared;

  private final int port = Machine.freePort();
  private final AtomicInteger databases = new AtomicInteger();
  private final Path folder = Machine.folder("postgres");
  private final EmbeddedPostgres.Builder builder;
  private EmbeddedPostgres server;

  private Postgres() {
    var log = Redirect.appendTo(folder.resolve("output.log").toFile());
    builder =
        EmbeddedPostgres.builder()
            .setPort(port)
            .setDataDirectory(folder.resolve("data"))
            .setCleanDataDirectory(false)
            .setPGStartupWait(Patience.LIMIT)
            .setOutputRedirector(log)
            .setErrorRedirector(log)
            .setLocaleConfig("locale", "C")
            .setServerConfig("unix_socket_directories", "")
            .setServerConfig("wal_level", "logical")
            .setServerConfig("max_replication_slots", "100")
            // Without this, a commit reaches the log's readers only when the WAL writer next wakes.
            .setServerConfig("synchronous_commit", "on");
  }

  /** The server of every test that neither stops it nor changes its settings. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      shared = embedded(Map.of());
    }
    return shared;
  }

  /** A server of the test's own. {@code fsync} is off unless these settings turn it on. */
  public static Postgres embedded(Map<String, String> settings) {
    var postgres = new Postgres();
    settings.forEach(postgres.builder::setServerConfig);
    return postgres.start();
  }

  /** A server from the newest of Debian's packages. Skips the test if there is none. */
  public static Postgres debian() {
    var postgres = new Postgres();
    postgres.builder.setPgBinaryResolver(DebianBinaries.newest());
    return postgres.start();
  }

  public int port() {
    return port;
  }

  public Path dataFolder() {
    return folder.resolve("data");
  }

  /** A new database without tables. */
  public Database createDatabase() {
    String name = "scenario_" + databases.incrementAndGet();
    new Database(port, "postgres").execute("create database " + name);
    return new Database(port, name);
  }

  /** Starts again after {@link #stop}, on the same port and data. */
  public Postgres start() {
    try {
      server = builder.start();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void stop() {
    try {
      server.close();
      Patience.await("PostgreSQL has stopped")
          .until(() -> Files.notExists(folder.resolve("data/postmaster.pid")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    stop();
  }
}
