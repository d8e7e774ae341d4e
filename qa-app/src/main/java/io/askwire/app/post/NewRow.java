package io.askwire.app.post;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A post to insert. The table and the columns are constants; only the values come from users. */
public record NewRow(String table, String columns, List<@Nullable Object> values) {

  public static NewRow of(String table, String columns, @Nullable Object... values) {
    return new NewRow(table, columns, Arrays.asList(values));
  }

  Stored insert(Connection connection) throws SQLException {
    String marks = "?" + ", ?".repeat(values.size() - 1);
    String sql =
        "insert into public."
            + table
            + " ("
            + columns
            + ") values ("
            + marks
            + ") returning id, created_at";
    try (PreparedStatement insert = Sql.prepare(connection, sql, values.toArray());
        ResultSet row = insert.executeQuery()) {
      row.next();
      return Stored.from(row);
    }
  }

  /** Equal for two requests that would store the same, however their JSON is laid out. */
  byte[] fingerprint() {
    return Digest.of(List.of(table, values));
  }
}
