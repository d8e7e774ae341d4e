package io.askwire.app.signin;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs single statements, each in a transaction of its own. */
@Singleton
class Statements {
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Database database;

  Statements(Database database) {
    this.database = database;
  }

  /** Returns whether any row changed. */
  boolean change(String sql, Object... values) {
    return database.withConnection(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeUpdate() > 0;
          }
        });
  }

  <T> List<T> select(String sql, Row<T> row, Object... values) {
    return database.withConnection(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            List<T> found = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
              while (rows.next()) {
                found.add(row.read(rows));
              }
            }
            return found;
          }
        });
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
