package io.askwire.system.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Json;
import java.util.Map;

/**
 * A message as a sink's consumer sees it. The key is null if none is sent, as is a tombstone's
 * body.
 */
record Received(
    String id, String destination, JsonNode key, JsonNode body, Map<String, String> headers) {
  static JsonNode json(byte[] bytes) {
    return bytes == null ? null : Json.parse(new String(bytes, UTF_8));
  }

  /** The envelope, whether or not it came with its schema. */
  JsonNode payload() {
    return body.has("payload") ? body.get("payload") : body;
  }

  String operation() {
    return payload().required("op").asText();
  }

  /** The row after the change, or before a delete. */
  JsonNode row() {
    return payload().required(operation().equals("d") ? "before" : "after");
  }
}
