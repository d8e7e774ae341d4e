package io.askwire.app.question;

import io.askwire.app.http.Refusal;
import io.askwire.app.tag.TagNames;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which questions a list holds, and in which order. An empty string asks for nothing. */
public record Selection(String q, String tag, boolean unanswered, Sort sort) {
  /** A search is always best first. */
  public enum Sort {
    NEWEST,
    VOTES,
    ACTIVITY;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Selection parse(
      @Nullable String q,
      @Nullable String tag,
      @Nullable String unanswered,
      @Nullable String sort) {
    if (unanswered != null && !unanswered.matches("(?i)true|false|")) {
      throw Refusal.invalid("unanswered", "must be true or false");
    }
    if (sort != null && !sort.matches("(?i)newest|votes|activity|")) {
      throw Refusal.invalid("sort", "must be newest, votes or activity");
    }
    Selection selection =
        new Selection(
            q == null ? "" : q.strip(),
            tag == null ? "" : tag.strip(),
            Boolean.parseBoolean(unanswered),
            sort == null || sort.isEmpty()
                ? Sort.NEWEST
                : Sort.valueOf(sort.toUpperCase(Locale.ROOT)));
    if (!selection.q.isEmpty() && selection.sort != Sort.NEWEST) {
      throw Refusal.invalid("sort", "cannot be combined with q, whose results come best first");
    }
    return selection;
  }

  public boolean isNarrowed() {
    return unanswered || !tag.isEmpty();
  }

  /** The query of the list's URL, with its question mark if there is any. */
  public String asQuery() {
    String query =
        parameter("q", q)
            + parameter("tag", tag)
            + parameter("unanswered", unanswered ? "true" : "")
            + parameter("sort", sort == Sort.NEWEST ? "" : sort.key());
    return query.replaceFirst("&", "?");
  }

  /** Plain SQL may have stored a tag with capitals, and links to it keep them. */
  String[] tagSpellings() {
    return new String[] {TagNames.folded(tag), tag};
  }

  private static String parameter(String name, String value) {
    return value.isEmpty()
        ? ""
        : "&" + name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
  }
}
