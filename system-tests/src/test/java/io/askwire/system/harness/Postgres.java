package io.askwire.system.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A PostgreSQL server with logical decoding. As root, it runs in a user namespace. */
public final class Postgres implements AutoCloseable {
  private static Postgres shared;

  private final int port = Machine.freePort();
  private final AtomicInteger databases = new AtomicInteger();
  private final Path folder = Machine.folder("postgres");
  private final EmbeddedPostgres.Builder builder;
  private final List<Integer> ports = new ArrayList<>(List.of(port));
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
    postgres.builder.setPgBinaryResolver(InstalledBinaries.debiansNewest());
    return postgres.start();
  }

  /** PostgreSQL 14, from where {@code .ci/run} puts it. Skips the test if it is not there. */
  public static Postgres oldestSupported() {
    var postgres = new Postgres();
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
    postgres.builder.setPgBinaryResolver(
        InstalledBinaries.in(Path.of(cache, "askwire/postgres14")));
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
    admin().execute("create database " + name);
    return new Database(ports, name);
  }

  /** This very server's database {@code postgres}, whether it is a primary or a standby. */
  public Database admin() {
    return new Database(port, "postgres");
  }

  /**
   * Makes a standby of an embedded server from a cold copy, with these further lines of
   * configuration. The URL of each later database names the standby first.
   */
  public Postgres addStandby(String configuration) throws IOException {
    var standby = new Postgres();
    stop();
    try (var paths = Files.walk(dataFolder())) {
      // As pg_basebackup does, this leaves the slots out.
      Path slots = dataFolder().resolve("pg_replslot");
      for (Path path : paths.filter(path -> !path.getParent().startsWith(slots)).toList()) {
        Path copy = standby.dataFolder().resolve(dataFolder().relativize(path));
        Files.copy(path, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    start();
    Files.createFile(standby.dataFolder().resolve("standby.signal"));
    standby.configure(configuration);
    ports.add(0, standby.port);
    return standby.start();
  }

  /** Adds lines to the configuration, for the next start or reload. */
  public void configure(String lines) throws IOException {
    Files.writeString(
        dataFolder().resolve("postgresql.auto.conf"), lines + "\n", StandardOpenOption.APPEND);
  }

  /** Ends the server at once, with no checkpoint and no last word to its standbys and readers. */
  public void crash() throws IOException {
    String pid = Files.readAllLines(lockFile()).get(0);
    Program.start(Path.of("/bin/sh"), Map.of(), "-c", "kill -s QUIT " + pid).awaitExit();
    awaitEnd();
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
      awaitEnd();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    stop();
  }

  private void awaitEnd() {
    Patience.await("PostgreSQL has stopped").until(() -> Files.notExists(lockFile()));
  }

  private Path lockFile() {
    return dataFolder().resolve("postmaster.pid");
  }
}
