package io.askwire.app.post;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A post to insert. The table and the columns are constants; only the values come from users. */
public record NewRow(String table, String columns, List<@Nullable Object> values) {

  public static NewRow of(String table, String columns, @Nullable Object... values) {
    return new NewRow(table, columns, Arrays.asList(values));
  }

  Stored insert(Sql sql) throws SQLException {
    return insertAll(sql, List.of(this)).get(0);
  }

  /** One statement for rows of one table. PostgreSQL inserts and returns them in their order. */
  static List<Stored> insertAll(Sql sql, List<NewRow> rows) throws SQLException {
    NewRow first = rows.get(0);
    String marks = "(?" + ", ?".repeat(first.values.size() - 1) + ")";
    String insert =
        "insert into public.%s (%s) values %s returning id, created_at"
            .formatted(
                first.table,
                first.columns,
                String.join(", ", Collections.nCopies(rows.size(), marks)));
    return sql.rows(
        Stored::from, insert, rows.stream().flatMap(row -> row.values.stream()).toArray());
  }

  int characters() {
    return values.stream()
        .mapToInt(value -> value instanceof String text ? text.length() : 0)
        .sum();
  }

  /** Equal for two requests that would store the same, however their JSON is laid out. */
  byte[] fingerprint() {
    return Digest.of(List.of(table, values));
  }
}
