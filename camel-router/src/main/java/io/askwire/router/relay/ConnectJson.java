package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.jspecify.annotations.Nullable;

/**
 * What Connect's JSON converter writes, byte for byte. Each schema is written once and not for
 * every event, and the commonest values go out without the tree that the converter builds first.
 */
final class ConnectJson {
  private final JsonConverter converter = new JsonConverter();
  private final JsonFactory generators = new JsonFactory();
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final boolean withSchema;

  // Weak keys are compared by identity, which spares hashing a whole schema for each event.
  private final LoadingCache<Schema, byte[]> fronts =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(this::front));

  ConnectJson(boolean withSchema) {
    this.withSchema = withSchema;
    // By default the converter would send a column's default where the row has NULL.
    converter.configure(Map.of("schemas.enable", false, "replace.null.with.default", false), false);
  }

  /** The value alone. */
  byte[] payload(@Nullable Schema schema, Object value) {
    buffer.reset();
    append(schema, value);
    return buffer.toByteArray();
  }

  /** The value with its schema, unless that was turned off. */
  byte[] whole(@Nullable Schema schema, Object value) {
    if (!withSchema) {
      return payload(schema, value);
    }
    buffer.reset();
    buffer.writeBytes(schema == null ? front(null) : fronts.getUnchecked(schema));
    append(schema, value);
    buffer.write('}');
    return buffer.toByteArray();
  }

  private void append(@Nullable Schema schema, Object value) {
    try (JsonGenerator json = generators.createGenerator(buffer)) {
      write(json, schema, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(JsonGenerator json, @Nullable Schema schema, @Nullable Object value)
      throws IOException {
    if (value instanceof Struct struct) {
      json.writeStartObject();
      for (Field field : struct.schema().fields()) {
        json.writeFieldName(field.name());
        write(json, field.schema(), struct.getWithoutDefault(field.name()));
      }
      json.writeEndObject();
    } else if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof BigDecimal number && schema != null) {
      json.writeBinary(Decimal.fromLogical(schema, number));
    } else {
      json.writeRawValue(new String(converter.fromConnectData("", schema, value), UTF_8));
    }
  }

  private byte[] front(@Nullable Schema schema) {
    return ("{\"schema\":" + converter.asJsonSchema(schema) + ",\"payload\":").getBytes(UTF_8);
  }
}
