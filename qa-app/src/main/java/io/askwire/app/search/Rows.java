package io.askwire.app.search;

import io.askwire.app.post.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Runs the queries of one search. */
record Rows(Connection connection) {
  <T> List<T> of(String sql, Sql.Row<T> row, Object... values) throws SQLException {
    return Sql.rows(row, sql, values).on(connection);
  }
}
