package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.askwire.router.capture.CapturedRow;
import io.debezium.data.VariableScaleDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Finds the long columns that an update left alone. PostgreSQL does not log those, and Debezium
 * puts a placeholder in their place, which must not pass for data.
 */
record UnavailableColumns(String placeholder) {
  private static final Set<Schema.Type> WITH_PLACEHOLDER =
      Set.of(Schema.Type.STRING, Schema.Type.INT32, Schema.Type.INT64, Schema.Type.BYTES);

  /** The headers that name such columns; none for most rows. */
  Map<String, String> headersFor(CapturedRow change) {
    Struct envelope = change.envelope();
    Struct row = envelope.getStruct("after");
    if (row == null || !("u".equals(envelope.getString("op")) || change.keyChange())) {
      return Map.of();
    }
    boolean hasOldRow = envelope.get("before") != null;
    return row.schema().fields().stream()
        .filter(
            field ->
                row.getWithoutDefault(field.name()) == null
                    ? !hasOldRow && hasNoPlaceholder(field.schema())
                    : isPlaceholder(row.get(field)))
        .collect(
            groupingBy(
                field ->
                    row.getWithoutDefault(field.name()) == null
                        ? "askwire-uncertain-columns"
                        : "askwire-unavailable-columns",
                mapping(Field::name, joining(","))));
  }

  /** For these Debezium sends null, which cannot be told from a real one. */
  private static boolean hasNoPlaceholder(Schema column) {
    return switch (column.type()) {
      case ARRAY ->
          column.valueSchema().name() != null
              || !WITH_PLACEHOLDER.contains(column.valueSchema().type());
      case STRUCT -> !VariableScaleDecimal.LOGICAL_NAME.equals(column.name());
      default -> false;
    };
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
