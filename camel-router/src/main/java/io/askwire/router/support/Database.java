package io.askwire.router.support;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGProperty;

/** The PostgreSQL database that is captured, and that holds the ledger. */
public final class Database {
  private static final List<String> SESSION_OPTIONS =
      List.of(
          // The slot is acknowledged after a commit, so that must be on disk whatever the server's
          // default.
          "synchronous_commit=on",
          "jit=off",
          // The outbox swings between empty and huge, and a plan kept from one is slow for the
          // other.
          "plan_cache_mode=force_custom_plan",
          // A router whose machine has vanished must lose its locks in seconds, not hours.
          "tcp_keepalives_idle=3",
          "tcp_keepalives_interval=1",
          "tcp_keepalives_count=4");

  /** How long a leased session waits for a server that may have vanished in a failover. */
  private static final int LEASED_TIMEOUT_SECONDS = 30;

  private final DatabaseLogin login;
  private final String applicationName;
  private final Properties session;

  /**
   * @param command names the sessions in {@code pg_stat_activity}
   */
  public Database(Settings settings, String command) {
    login = DatabaseLogin.of(settings);
    applicationName = "askwire-" + command;
    session = login.credentials();
    PGProperty.APPLICATION_NAME.set(session, applicationName);
    PGProperty.TARGET_SERVER_TYPE.set(session, "primary");
    PGProperty.TCP_KEEP_ALIVE.set(session, true);
    PGProperty.SOCKET_TIMEOUT.set(session, 300);
    // The server's error details quote rows, which hold people's text and addresses.
    PGProperty.LOG_SERVER_ERROR_DETAIL.set(session, false);
  }

  /** A session of its own, not from a pool: its advisory locks end with it. */
  public Handle open() {
    return openWith(Map.of());
  }

  /** For figures that are better unknown than waited for. */
  public Handle openForStatus() {
    return openWith(Map.of(PGProperty.SOCKET_TIMEOUT, "8", PGProperty.CONNECT_TIMEOUT, "3"));
  }

  /** For a session that holds locks which another process must get if this one freezes. */
  public Handle openLeased() {
    return Lease.take(
        openWith(Map.of(PGProperty.SOCKET_TIMEOUT, "" + LEASED_TIMEOUT_SECONDS)), applicationName);
  }

  /** For statements whose time grows with the tables. */
  public Handle openForBulk() {
    return Lease.take(openWith(Map.of(PGProperty.SOCKET_TIMEOUT, "0")), applicationName);
  }

  /** For the commands of the replication protocol, which may wait for other transactions. */
  public Handle openForReplication() {
    return openWith(
        Map.of(
            PGProperty.SOCKET_TIMEOUT, "0",
            PGProperty.REPLICATION, "database",
            PGProperty.ASSUME_MIN_SERVER_VERSION, "14",
            PGProperty.PREFER_QUERY_MODE, "simple"));
  }

  public void migrate(String schema, String folder) {
    login.migrations(schema, folder).migrate();
  }

  public DatabaseLogin login() {
    return login;
  }

  private Handle openWith(Map<PGProperty, String> overrides) {
    Properties properties = new Properties();
    properties.putAll(session);
    overrides.forEach((property, value) -> property.set(properties, value));
    Handle opened = Jdbi.open(login.url(), properties);
    // Not as the driver's options, which any in the URL would replace.
    opened.execute("SET " + String.join("; SET ", SESSION_OPTIONS));
    return opened;
  }
}
