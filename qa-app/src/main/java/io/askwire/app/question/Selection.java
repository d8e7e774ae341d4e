package io.askwire.app.question;

import io.askwire.app.http.Refusal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Which questions a list holds. An empty string asks for nothing. */
public record Selection(String q, String tag, boolean unanswered) {

  public static Selection parse(
      @Nullable String q, @Nullable String tag, @Nullable String unanswered) {
    if (unanswered != null && !unanswered.matches("(?i)true|false|")) {
      throw Refusal.invalid("unanswered", "must be true or false");
    }
    Selection selection =
        new Selection(
            q == null ? "" : q.strip(),
            tag == null ? "" : tag.strip(),
            Boolean.parseBoolean(unanswered));
    if (!selection.q.isEmpty() && (!selection.tag.isEmpty() || selection.unanswered)) {
      throw Refusal.invalid("q", "cannot be combined with tag or unanswered");
    }
    return selection;
  }

  /** The query of the list's URL, with its question mark if there is any. */
  public String asQuery() {
    String query =
        parameter("q", q)
            + parameter("tag", tag)
            + parameter("unanswered", unanswered ? "true" : "");
    return query.replaceFirst("&", "?");
  }

  private static String parameter(String name, String value) {
    return value.isEmpty()
        ? ""
        : "&" + name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
  }
}
