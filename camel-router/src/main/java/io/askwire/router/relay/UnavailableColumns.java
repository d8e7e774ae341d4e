package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Finds the long columns that an update left alone. PostgreSQL does not log those, and Debezium
 * puts a placeholder in their place, which must not pass for data.
 */
record UnavailableColumns(String placeholder) {
  List<String> in(Struct envelope) {
    Struct row = envelope.getStruct("after");
    if (row == null || "r".equals(envelope.getString("op"))) {
      return List.of();
    }
    return row.schema().fields().stream()
        .filter(field -> isPlaceholder(row.get(field)))
        .map(Field::name)
        .toList();
  }

  /** Debezium spells it in the column's own type. */
  private boolean isPlaceholder(@Nullable Object value) {
    if (value instanceof String text) {
      return text.equals(placeholder)
          || (text.length() == 36 && text.equals(UUID.nameUUIDFromBytes(bytes()).toString()))
          || (text.startsWith("{\"") && text.startsWith(placeholder, 2));
    }
    if (value instanceof byte[] raw) {
      return Arrays.equals(raw, bytes());
    }
    if (value instanceof ByteBuffer buffer) {
      return buffer.equals(ByteBuffer.wrap(bytes()));
    }
    if (value instanceof List<?> list) {
      byte[] bytes = bytes();
      return list.size() == 1
          ? isPlaceholder(list.get(0))
          : list.size() == bytes.length
              && IntStream.range(0, bytes.length)
                  .allMatch(
                      index ->
                          list.get(index) instanceof Number number
                              && number.longValue() == bytes[index]);
    }
    return value instanceof Map<?, ?> map && map.containsKey(placeholder);
  }

  private byte[] bytes() {
    return placeholder.getBytes(UTF_8);
  }
}
