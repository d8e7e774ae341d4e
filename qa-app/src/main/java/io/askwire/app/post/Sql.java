package io.askwire.app.post;

import io.askwire.app.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds values to statements. */
public final class Sql {
  /** Reads the current row. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Sql() {}

  static PreparedStatement prepare(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  /** Statements that are joined by semicolons commit together. */
  public static Database.Work<Boolean> change(String sql, @Nullable Object... values) {
    return connection -> {
      try (PreparedStatement statement = prepare(connection, sql, values)) {
        return statement.execute();
      }
    };
  }

  public static <T> Database.Work<List<T>> rows(
      Row<T> row, String sql, @Nullable Object... values) {
    return connection -> {
      try (PreparedStatement query = prepare(connection, sql, values);
          ResultSet rows = query.executeQuery()) {
        List<T> read = new ArrayList<>();
        while (rows.next()) {
          read.add(row.read(rows));
        }
        return read;
      }
    };
  }

  public static Database.Work<List<Long>> ids(String sql, @Nullable Object... values) {
    return rows(row -> row.getLong(1), sql, values);
  }

  static void run(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    change(sql, values).on(connection);
  }
}
