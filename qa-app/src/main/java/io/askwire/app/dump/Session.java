package io.askwire.app.dump;

import io.askwire.app.post.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One of the import's connections. A batch travels as one array for each column. */
record Session(Connection connection) implements AutoCloseable {

  /** The tables grow much faster than their statistics, so plans must not rely on those. */
  private static final String SETTINGS =
      """
      set enable_seqscan = off; set enable_hashjoin = off; set enable_mergejoin = off; set jit = off;
      set work_mem = '64MB'; set gin_pending_list_limit = '16MB'
      """;

  static Session open(DataSource database) throws SQLException {
    Session session = new Session(database.getConnection());
    session.run(SETTINGS);
    return session;
  }

  static <T> @Nullable String[] column(List<T> rows, Function<T, @Nullable Object> value) {
    return rows.stream()
        .map(value)
        .map(each -> each == null ? null : each.toString())
        .toArray(String[]::new);
  }

  void run(String sql, Object... values) throws SQLException {
    Sql.change(sql, values).on(connection);
  }

  List<Long> numbers(String sql, Object... values) throws SQLException {
    return Sql.ids(sql, values).on(connection);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
