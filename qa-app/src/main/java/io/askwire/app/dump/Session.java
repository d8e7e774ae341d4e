package io.askwire.app.dump;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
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
    try (PreparedStatement statement = prepare(sql, values)) {
      statement.execute();
    }
  }

  List<Long> numbers(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(sql, values);
        ResultSet row = statement.executeQuery()) {
      List<Long> numbers = new ArrayList<>();
      while (row.next()) {
        numbers.add(row.getLong(1));
      }
      return numbers;
    }
  }

  private PreparedStatement prepare(String sql, Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
