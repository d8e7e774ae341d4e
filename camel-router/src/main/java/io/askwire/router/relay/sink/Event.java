package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message for a sink.
 *
 * @param id the same when the row is read again
 * @param sequence rises with every event, and is the same when the row is read again; 0 for a
 *     manual retry
 * @param destination {@code <prefix>.<schema>.<table>}
 * @param key Debezium's key as JSON; null for a table without one
 * @param body null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // Events are never compared, and a copy would cost.
public record Event(
    String id,
    long sequence,
    String destination,
    Instant committedAt,
    Map<String, String> headers,
    byte @Nullable [] key,
    byte @Nullable [] body) {
  /** The header under which sinks without a place of their own for it carry the id. */
  public static final String ID_HEADER = "askwire-event-id";

  /** For sinks whose headers are ASCII: a changed key may be any text. */
  static String ascii(String header) {
    return CharMatcher.inRange(' ', '~').matchesAllOf(header)
        ? header
        : URLEncoder.encode(header, UTF_8);
  }

  /** The body's bytes. */
  public int size() {
    return body == null ? 0 : body.length;
  }

  /** Names the capture that numbered this event. */
  String generation() {
    return id.substring(0, id.indexOf('-'));
  }

  byte[] requiredBody() {
    return requireNonNull(body);
  }
}
