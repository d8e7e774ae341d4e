package io.askwire.launcher.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The embedded server. pg_ctl gives it a session of its own, so Ctrl-C does not reach it before the
 * router has stopped.
 */
public final class Postgres implements AutoCloseable {
  public static final String USER = Cluster.NAME;

  private final Cluster cluster;
  private final String mark;
  private final int port;

  private Postgres(Cluster cluster, String mark, int port) {
    this.cluster = cluster;
    this.mark = mark;
    this.port = port;
  }

  /**
   * Settles the password and a free loopback port of the database in this folder.
   *
   * @param mark a custom setting, {@code a.b=c}, by which the server's process is known again
   */
  public static Postgres in(Path folder, String mark) throws IOException {
    // PostgreSQL's programs start each other through a shell, with the path in double quotes.
    if (folder.toString().matches("(?s).*[$\"`\\\\].*")) {
      throw new IOException(
          "PostgreSQL cannot run in "
              + folder
              + "; name a folder without $ \" ` or \\ with --data");
    }
    var cluster = new Cluster(folder);
    cluster.choosePasswordIfNew();
    return new Postgres(cluster, mark, freePort());
  }

  /** Starts the server, creating the database the first time. */
  public void start() throws IOException {
    cluster.createIfMissing();
    // PostgreSQL would take any live process with the recorded id for a server, and not start.
    if (cluster.lockHolder().filter(Postgres::isAServer).isEmpty()) {
      Files.deleteIfExists(cluster.lockFile());
    }
    var settings =
        List.of(
            mark,
            "port=" + port,
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "wal_level=logical",
            "fsync=on",
            "synchronous_commit=on");
    cluster
        .tools()
        .run("pg_ctl", "start", "--timeout=600", "--options=-c " + String.join(" -c ", settings));
  }

  /** Stops the server in this folder, if one runs there and bears the mark. */
  public static void stopLeftover(Path folder, String mark) throws IOException {
    stop(new Cluster(folder), mark);
  }

  public String jdbcUrl() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + Cluster.NAME;
  }

  public String password() throws IOException {
    return cluster.password();
  }

  /** A shell command that opens the database, and does not show the password. */
  public String psqlCommand() {
    var file = cluster.passwordFile().toString().replace("'", "'\\''");
    return "PGPASSWORD=$(cat '%s') psql -h 127.0.0.1 -p %d -U %s".formatted(file, port, USER);
  }

  public void requireAlive() throws IOException {
    if (!isRunning(cluster, mark)) {
      throw new IOException(
          "PostgreSQL has stopped; see why at the end of %s, and run askwire up again"
              .formatted(cluster.folder().resolve(Tools.LOG)));
    }
  }

  @Override
  public void close() throws IOException {
    stop(cluster, mark);
  }

  private static void stop(Cluster cluster, String mark) throws IOException {
    if (isRunning(cluster, mark)) {
      cluster.tools().run("pg_ctl", "stop", "--mode=fast");
    }
  }

  private static boolean isRunning(Cluster cluster, String mark) throws IOException {
    return cluster
        .lockHolder()
        .flatMap(process -> process.info().arguments())
        .filter(arguments -> List.of(arguments).contains(mark))
        .isPresent();
  }

  private static boolean isAServer(ProcessHandle process) {
    return process.info().command().orElse("").endsWith("/postgres");
  }

  private static int freePort() throws IOException {
    try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }
}
