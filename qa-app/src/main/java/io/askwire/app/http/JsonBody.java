package io.askwire.app.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A request's JSON object. Nothing is coerced, and fields that nobody asks for are ignored. */
public final class JsonBody {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  @Schema(hidden = true)
  private final JsonNode object;

  private JsonBody(JsonNode object) {
    this.object = object;
  }

  /** For a request that may come without a body. */
  public static Optional<JsonBody> ifAnyIn(RoutingContext request) {
    return request.body().isEmpty()
        ? Optional.empty()
        : Optional.of(parse(new ByteArrayInputStream(request.body().buffer().getBytes())));
  }

  static JsonBody parse(InputStream bytes) {
    try (JsonParser parser = JSON.createParser(bytes)) {
      JsonNode root = JSON.readTree(parser);
      if (root == null || !root.isObject()) {
        throw Refusal.unreadable("The body must be a JSON object.");
      }
      if (parser.nextToken() != null) {
        throw Refusal.unreadable("The body goes on after its JSON object.");
      }
      return new JsonBody(root);
    } catch (IOException broken) {
      throw Refusal.unreadable("The body is not valid JSON" + describe(broken));
    }
  }

  public String required(String field) {
    return optional(field).orElseThrow(() -> Refusal.invalid(field, "is missing"));
  }

  public Optional<String> optional(String field) {
    JsonNode value = object.path(field);
    if (value.isMissingNode() || value.isNull()) {
      return Optional.empty();
    }
    if (!value.isTextual()) {
      throw Refusal.invalid(field, "must be a string, not a JSON " + kindOf(value));
    }
    return Optional.of(value.textValue());
  }

  public long wholeNumber(String field) {
    JsonNode value = object.path(field);
    if (value.isMissingNode() || value.isNull()) {
      throw Refusal.invalid(field, "is missing");
    }
    if (!value.canConvertToExactIntegral() || !value.canConvertToLong()) {
      throw Refusal.invalid(
          field,
          "must be a whole number" + (value.isNumber() ? "" : ", not a JSON " + kindOf(value)));
    }
    return value.longValue();
  }

  public Optional<List<String>> strings(String field) {
    JsonNode value = object.path(field);
    if (value.isMissingNode() || value.isNull()) {
      return Optional.empty();
    }
    if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isTextual)) {
      throw Refusal.invalid(field, "must be an array of strings");
    }
    return Optional.of(value.valueStream().map(JsonNode::textValue).toList());
  }

  private static String kindOf(JsonNode value) {
    return value.getNodeType().name().toLowerCase(Locale.ROOT);
  }

  private static String describe(IOException broken) {
    if (broken instanceof JsonProcessingException json && json.getLocation() != null) {
      JsonLocation at = json.getLocation();
      // Jackson goes on to name its own features, which a client cannot set.
      String cause =
          json.getOriginalMessage()
              .replaceFirst(
                  "(?s)( \\((start marker|for \\w+ starting|not recognized)|: enable `).*", "");
      return " at line %d, column %d: %s".formatted(at.getLineNr(), at.getColumnNr(), cause);
    }
    return ": " + broken.getMessage();
  }
}
