package io.askwire.router.support;

import java.util.Collection;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jdbi.v3.core.argument.Argument;
import org.jspecify.annotations.Nullable;

/**
 * One column of many rows, as an array for {@code unnest}. Given so, the driver sends it without
 * escaping.
 */
public final class Column {
  private Column() {}

  public static <T> Argument text(Collection<T> rows, Function<T, @Nullable String> value) {
    return of(rows.stream().map(value).toArray(String[]::new));
  }

  public static <T> Argument numbers(Collection<T> rows, ToLongFunction<T> value) {
    return of(rows.stream().mapToLong(value).toArray());
  }

  private static Argument of(Object array) {
    return (position, statement, context) -> statement.setObject(position, array);
  }
}
