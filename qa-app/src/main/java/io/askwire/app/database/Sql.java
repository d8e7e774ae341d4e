package io.askwire.app.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements, with values bound to them, on a connection in auto-commit mode. */
public record Sql(Connection connection) implements AutoCloseable {
  /** Reads the current row. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Statements that need one and the same connection. */
  public interface Work<T> {
    T on(Sql sql) throws SQLException;
  }

  public static Instant instant(ResultSet row, String column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }

  /** Returns how many rows changed. Statements that are joined by semicolons commit together. */
  public int change(String statement, @Nullable Object... values) throws SQLException {
    try (PreparedStatement change = prepare(statement, values)) {
      change.execute();
      return change.getUpdateCount();
    }
  }

  public <T> List<T> rows(Row<T> row, String query, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement select = prepare(query, values);
        ResultSet rows = select.executeQuery()) {
      List<T> read = new ArrayList<>();
      while (rows.next()) {
        read.add(row.read(rows));
      }
      return read;
    }
  }

  public List<Long> numbers(String query, @Nullable Object... values) throws SQLException {
    return rows(row -> row.getLong(1), query, values);
  }

  public List<String> strings(String query, @Nullable Object... values) throws SQLException {
    return rows(row -> row.getString(1), query, values);
  }

  public <T> T inTransaction(Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    try {
      T result = work.on(this);
      connection.commit();
      return result;
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }
}
