package io.askwire.router.aggregate;

import io.askwire.router.capture.UnreadableRow;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads a captured row's columns, and names the table and column that are not as expected. */
record Columns(String table, Struct row) {
  <T> T required(String column, Class<T> type) {
    T value = optional(column, type);
    if (value == null) {
      throw unreadable(column, "is null");
    }
    return value;
  }

  <T> @Nullable T optional(String column, Class<T> type) {
    Field field = row.schema().field(column);
    if (field == null) {
      throw unreadable(column, "is missing");
    }
    Object value = row.get(field);
    if (value != null && !type.isInstance(value)) {
      throw unreadable(column, "has another type");
    }
    return type.cast(value);
  }

  List<String> strings(String column) {
    List<?> items = required(column, List.class);
    if (!items.stream().allMatch(item -> item == null || item instanceof String)) {
      throw unreadable(column, "has another type");
    }
    return items.stream().filter(Objects::nonNull).map(String.class::cast).toList();
  }

  private UnreadableRow unreadable(String column, String flaw) {
    return new UnreadableRow(
        table, "whose column %s %s (first put the column back as it was)".formatted(column, flaw));
  }
}
