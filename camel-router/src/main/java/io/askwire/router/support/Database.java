package io.askwire.router.support;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.HostSpec;

/** The PostgreSQL database that is captured, and that holds the ledger. */
public final class Database {
  private static final String URL_FORM =
      "a JDBC URL such as jdbc:postgresql://localhost:5432/askwire";

  // The driver logs a URL that it cannot parse, password and all. The field keeps the level from
  // being collected.
  private static final java.util.logging.Logger DRIVER_LOG =
      java.util.logging.Logger.getLogger("org.postgresql");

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

  private final String url;
  private final String applicationName;
  private final Properties login = new Properties();
  private final Properties session = new Properties();

  /**
   * @param command names the sessions in {@code pg_stat_activity}
   */
  public Database(Settings settings, String command) {
    applicationName = "askwire-" + command;
    DRIVER_LOG.setLevel(Level.OFF);
    url = settings.require("ASKWIRE_DB_URL", URL_FORM);
    if (!url.startsWith("jdbc:postgresql:") || Driver.parseURL(url, null) == null) {
      throw new StartupFault("ASKWIRE_DB_URL must be " + URL_FORM);
    }
    settings.find("ASKWIRE_DB_USER").ifPresent(user -> PGProperty.USER.set(login, user));
    // Not through find(): spaces around a password are part of it.
    PGProperty.PASSWORD.set(login, settings.environment().get("ASKWIRE_DB_PASSWORD"));

    session.putAll(login);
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

  /** Runs a statement whose time grows with the tables, on a session that has a timeout. */
  public static void takingLong(Handle session, String sql) {
    try {
      Connection connection = session.getConnection();
      int usual = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, 0);
      session.execute(sql);
      connection.setNetworkTimeout(Runnable::run, usual);
    } catch (SQLException e) {
      throw new ConnectionException(e);
    }
  }

  /**
   * Database, login and the URL's other parameters, under the driver's names. Of the URL's hosts,
   * it has the one that this session is connected to.
   */
  public Properties connectionProperties(Handle session) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(login);
    properties.putAll(requireNonNull(Driver.parseURL(url, null)));
    HostSpec server =
        session.getConnection().unwrap(BaseConnection.class).getQueryExecutor().getHostSpec();
    PGProperty.PG_HOST.set(properties, server.getHost());
    PGProperty.PG_PORT.set(properties, server.getPort());
    return properties;
  }

  public void migrate(String schema, String folder) {
    Flyway.configure()
        .jdbcProperties(Map.of(PGProperty.TARGET_SERVER_TYPE.getName(), "primary"))
        .dataSource(
            url, PGProperty.USER.getOrDefault(login), PGProperty.PASSWORD.getOrDefault(login))
        .schemas(schema)
        .locations("classpath:" + folder)
        .load()
        .migrate();
  }

  private Handle openWith(Map<PGProperty, String> overrides) {
    Properties properties = new Properties();
    properties.putAll(session);
    overrides.forEach((property, value) -> property.set(properties, value));
    Handle opened = Jdbi.open(url, properties);
    // Not as the driver's options, which any in the URL would replace.
    opened.execute("SET " + String.join("; SET ", SESSION_OPTIONS));
    return opened;
  }
}
