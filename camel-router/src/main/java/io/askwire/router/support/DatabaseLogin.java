package io.askwire.router.support;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.HostSpec;

/** The {@code ASKWIRE_DB_} settings, in the forms that the driver, Flyway and Debezium take. */
public record DatabaseLogin(String url, @Nullable String user, @Nullable String password) {
  private static final String URL_FORM =
      "a JDBC URL such as jdbc:postgresql://localhost:5432/askwire";

  // The driver logs a URL that it cannot parse, password and all. The field keeps the level from
  // being collected.
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static DatabaseLogin of(Settings settings) {
    DRIVER_LOG.setLevel(Level.OFF);
    String url = settings.require("ASKWIRE_DB_URL", URL_FORM);
    if (!url.startsWith("jdbc:postgresql:") || Driver.parseURL(url, null) == null) {
      throw new StartupFault("ASKWIRE_DB_URL must be " + URL_FORM);
    }
    // Not through find(): spaces around a password are part of it.
    String password = settings.environment().get("ASKWIRE_DB_PASSWORD");
    return new DatabaseLogin(url, settings.find("ASKWIRE_DB_USER").orElse(null), password);
  }

  /**
   * Database, login and the URL's other parameters, under the driver's names. Of the URL's hosts,
   * it has the one that this session is connected to.
   */
  public Properties forServerOf(Handle session) throws SQLException {
    Properties properties = credentials();
    properties.putAll(requireNonNull(Driver.parseURL(url, null)));
    HostSpec server =
        session.getConnection().unwrap(BaseConnection.class).getQueryExecutor().getHostSpec();
    PGProperty.PG_HOST.set(properties, server.getHost());
    PGProperty.PG_PORT.set(properties, server.getPort());
    return properties;
  }

  Flyway migrations(String schema, String folder) {
    return Flyway.configure()
        .jdbcProperties(Map.of(PGProperty.TARGET_SERVER_TYPE.getName(), "primary"))
        .dataSource(url, user, password)
        .schemas(schema)
        .locations("classpath:" + folder)
        .load();
  }

  @Override
  public String toString() {
    return "DatabaseLogin";
  }

  Properties credentials() {
    Properties properties = new Properties();
    PGProperty.USER.set(properties, user);
    PGProperty.PASSWORD.set(properties, password);
    return properties;
  }
}
