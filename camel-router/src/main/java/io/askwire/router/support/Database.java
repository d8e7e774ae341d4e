package io.askwire.router.support;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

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

  private final String url;
  private final Properties login = new Properties();
  private final Jdbi jdbi;

  public Database(Settings settings) {
    DRIVER_LOG.setLevel(Level.OFF);
    url = settings.require("ASKWIRE_DB_URL", URL_FORM);
    if (!url.startsWith("jdbc:postgresql:") || Driver.parseURL(url, null) == null) {
      throw new StartupFault("ASKWIRE_DB_URL must be " + URL_FORM);
    }
    settings.find("ASKWIRE_DB_USER").ifPresent(user -> PGProperty.USER.set(login, user));
    // Not through find(): spaces around a password are part of it.
    PGProperty.PASSWORD.set(login, settings.environment().get("ASKWIRE_DB_PASSWORD"));

    Properties session = new Properties();
    session.putAll(login);
    PGProperty.APPLICATION_NAME.set(session, "askwire-router");
    PGProperty.TCP_KEEP_ALIVE.set(session, true);
    PGProperty.SOCKET_TIMEOUT.set(session, 300);
    // The server's error details quote rows, which hold people's text and addresses.
    PGProperty.LOG_SERVER_ERROR_DETAIL.set(session, false);
    PGProperty.OPTIONS.set(session, "-c " + String.join(" -c ", SESSION_OPTIONS));
    jdbi = Jdbi.create(url, session);
  }

  /** A session of its own, not from a pool: its advisory locks end with it. */
  public Handle open() {
    return jdbi.open();
  }

  /** Host, port, database, login and the URL's other parameters, under the driver's names. */
  public Properties connectionProperties() {
    Properties properties = new Properties();
    properties.putAll(login);
    properties.putAll(requireNonNull(Driver.parseURL(url, null)));
    return properties;
  }

  public void migrate(String schema, String folder) {
    Flyway.configure()
        .dataSource(
            url, PGProperty.USER.getOrDefault(login), PGProperty.PASSWORD.getOrDefault(login))
        .schemas(schema)
        .locations("classpath:" + folder)
        .load()
        .migrate();
  }
}
