package io.askwire.app.post;

import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an edit replaces.
 *
 * @param title as it is shown; empty for an answer
 */
public record Content(String title, String text, List<String> tags) {
  private static final int ETAG_BYTES = 12;

  public static Content ofQuestion(@Nullable String title, String text, String[] tags) {
    // Plain SQL may have stored nulls among the tags.
    return new Content(
        Titles.shown(title, text), text, Arrays.stream(tags).filter(Objects::nonNull).toList());
  }

  public static Content ofAnswer(String text) {
    return new Content("", text, List.of());
  }

  /** Takes an ETag without its quotes, as a shell leaves it, or marked weak, as a proxy does. */
  public static boolean matches(String given, String etag) {
    return given.strip().equals("*") || given.contains(etag.replace("\"", ""));
  }

  /** Taken from the content too, since plain SQL may edit a post and leave its time alone. */
  public String etag(String kind, Instant updatedAt) {
    List<?> fields = kind.equals("question") ? List.of(title, text, tags) : List.of(text);
    byte[] digest = Digest.of(List.of(fields, updatedAt.toString()));
    return '"' + HexFormat.of().formatHex(digest, 0, ETAG_BYTES) + '"';
  }
}
