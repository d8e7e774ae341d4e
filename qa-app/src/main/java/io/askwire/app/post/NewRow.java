package io.askwire.app.post;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A post to insert. The table and the columns are constants; only the values come from users. */
public record NewRow(String table, String columns, List<@Nullable Object> values) {

  public static NewRow of(String table, String columns, @Nullable Object... values) {
    return new NewRow(table, columns, Arrays.asList(values));
  }

  Stored insert(Sql sql) throws SQLException {
    String marks = "?" + ", ?".repeat(values.size() - 1);
    String insert = "insert into public." + table + " (" + columns + ") values (" + marks + ")";
    return sql.rows(Stored::from, insert + " returning id, created_at", values.toArray()).get(0);
  }

  /** Equal for two requests that would store the same, however their JSON is laid out. */
  byte[] fingerprint() {
    return Digest.of(List.of(table, values));
  }
}
