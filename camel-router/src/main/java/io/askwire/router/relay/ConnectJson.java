package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.primitives.Bytes;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.json.JsonConverter;
import org.jspecify.annotations.Nullable;

/** What Connect's JSON converter writes, with each schema written once and not for every event. */
final class ConnectJson {
  private static final byte[] END = {'}'};

  private final JsonConverter payloads = new JsonConverter();
  private final boolean withSchema;

  // Weak keys are compared by identity, which spares hashing a whole schema for each event.
  private final LoadingCache<Schema, byte[]> fronts =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(this::front));

  ConnectJson(boolean withSchema) {
    this.withSchema = withSchema;
    // By default the converter would send a column's default where the row has NULL.
    payloads.configure(Map.of("schemas.enable", false, "replace.null.with.default", false), false);
  }

  byte[] payload(@Nullable Schema schema, Object value) {
    return payloads.fromConnectData("", schema, value);
  }

  byte[] whole(@Nullable Schema schema, byte[] payload) {
    if (!withSchema) {
      return payload;
    }
    return Bytes.concat(schema == null ? front(null) : fronts.getUnchecked(schema), payload, END);
  }

  private byte[] front(@Nullable Schema schema) {
    return ("{\"schema\":" + payloads.asJsonSchema(schema) + ",\"payload\":").getBytes(UTF_8);
  }
}
