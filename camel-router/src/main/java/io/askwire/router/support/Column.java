package io.askwire.router.support;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jdbi.v3.core.argument.Argument;
import org.jspecify.annotations.Nullable;

/**
 * Columns to and from JDBC. Many rows' values go as one array for {@code unnest}, which the driver
 * need not escape.
 */
public final class Column {
  private Column() {}

  public static <T> Argument text(Collection<T> rows, Function<T, @Nullable String> value) {
    return of(rows.stream().map(value).toArray(String[]::new));
  }

  public static <T> Argument numbers(Collection<T> rows, ToLongFunction<T> value) {
    return of(rows.stream().mapToLong(value).toArray());
  }

  public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  public static List<String> strings(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  private static Argument of(Object array) {
    return (position, statement, context) -> statement.setObject(position, array);
  }
}
