package io.askwire.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A real PostgreSQL that can be stopped and started again on the same data and port. */
public final class Postgres implements AutoCloseable {
  /** Holds what a configuration library would expand or unescape. */
  public static final String PASSWORD = " pa$$ ${word}\\, ";

  private final Path data;
  private final int port = App.freePort();
  private EmbeddedPostgres server;

  private Postgres(Path data) {
    this.data = data;
  }

  /** Makes a server on a fresh folder, with a user who is no superuser. */
  public static Postgres started() throws Exception {
    Postgres postgres = new Postgres(Files.createTempDirectory("askwire-postgres"));
    postgres.start();
    postgres.execute("create role askwire login password '%s'".formatted(PASSWORD));
    postgres.execute("alter database postgres owner to askwire");
    Files.writeString(
        postgres.data.resolve("pg_hba.conf"),
        "host all askwire all scram-sha-256\nhost all postgres all trust\n");
    postgres.execute("select pg_reload_conf()");
    return postgres;
  }

  public void start() throws IOException {
    server =
        EmbeddedPostgres.builder()
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setPort(port)
            .setServerConfig("wal_level", "logical")
            .setServerConfig("shared_preload_libraries", "pg_stat_statements")
            .setServerConfig("synchronous_commit", "on")
            .start();
  }

  public void stop() throws IOException {
    server.close();
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), "postgres", "");
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The first column of the first row. */
  public String select(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      assertThat(row.next()).as("a row from %s", sql).isTrue();
      return row.getString(1);
    }
  }

  public long count(String table) throws SQLException {
    return Long.parseLong(select("select count(*) from " + table));
  }

  @Override
  public void close() throws IOException {
    stop();
    org.assertj.core.util.Files.delete(data.toFile());
  }
}
