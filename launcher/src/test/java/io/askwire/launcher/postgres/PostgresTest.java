package io.askwire.launcher.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresTest {
  private static final String MARK = "askwire.folder=test";

  @TempDir static Path privateParent;
  private static Path folder;

  @BeforeAll
  static void leaveHalfMadeFilesInAnAwkwardFolder() throws IOException {
    folder = Files.createDirectory(privateParent.resolve("Ada's data"));
    Files.createDirectories(folder.resolve("postgres.draft/base"));
  }

  @Test
  void isDurableLogicalAndOnLoopbackOnly() throws Exception {
    try (var postgres = started()) {
      var settings =
          query(
              postgres,
              """
              SELECT string_agg(current_setting(name), ',')
              FROM unnest('{fsync, synchronous_commit, wal_level, server_encoding,
                            listen_addresses, unix_socket_directories}'::text[]) name
              """);

      assertThat(settings).isEqualTo("on,on,logical,UTF8,127.0.0.1,");
      assertThat(query(postgres, "SELECT lower('ÉTÉ')")).isEqualTo("été");
      assertThat(folder.resolve("postgres.draft")).doesNotExist();
    }
  }

  @Test
  void letsNobodyInWithoutThePasswordThatOnlyTheUserCanRead() throws Exception {
    try (var postgres = started()) {
      assertThatThrownBy(() -> DriverManager.getConnection(postgres.jdbcUrl(), "askwire", "guess"))
          .hasMessageContaining("password authentication failed");
      assertThat(
              query(
                  postgres, "SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules"))
          .isEqualTo("scram-sha-256");
      assertThat(Files.getPosixFilePermissions(folder.resolve("postgres.password")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void keepsDataThroughACrashAndLeavesAloneWhoeverGotItsProcessId() throws Exception {
    var cluster = new Cluster(folder);
    try (var crashed = started()) {
      query(crashed, "CREATE TABLE kept AS SELECT 'still here' AS note");
      var server = cluster.lockHolder().orElseThrow();
      var processes = Stream.concat(Stream.of(server), server.children()).toList();
      server.destroyForcibly();
      await().until(() -> processes.stream().allMatch(it -> it.info().command().isEmpty()));
      assertThatThrownBy(crashed::requireAlive).hasMessageStartingWith("PostgreSQL has stopped");
    }
    var stranger = new ProcessBuilder("cat").start();
    var lock = Files.readString(cluster.lockFile());
    Files.writeString(cluster.lockFile(), lock.replaceFirst("\\d+", "" + stranger.pid()));

    Postgres.stopLeftover(folder, MARK);
    try (var postgres = started()) {
      assertThat(query(postgres, "SELECT note FROM kept")).isEqualTo("still here");
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void refusesAFolderWhoseNameAShellWouldExpand() {
    assertThatThrownBy(() -> Postgres.in(privateParent.resolve("$HOME"), MARK))
        .hasMessageContaining("name a folder without $");
  }

  private static Postgres started() throws IOException {
    var postgres = Postgres.in(folder, MARK);
    postgres.start();
    return postgres;
  }

  private static String query(Postgres postgres, String sql) throws SQLException, IOException {
    try (var connection =
            DriverManager.getConnection(postgres.jdbcUrl(), Postgres.USER, postgres.password());
        var statement = connection.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : "";
    }
  }
}
