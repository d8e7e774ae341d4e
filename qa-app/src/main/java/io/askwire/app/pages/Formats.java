package io.askwire.app.pages;

import io.askwire.app.markdown.Markdown;
import io.askwire.app.post.Post;
import io.quarkus.qute.RawString;
import io.quarkus.qute.TemplateExtension;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What templates can ask of a value, as in {@code post.text.markdown}. */
@TemplateExtension
final class Formats {
  private static final int HUES = 6;
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  private Formats() {}

  static RawString markdown(String text) {
    return new RawString(Markdown.toHtml(text));
  }

  static String excerpt(String text) {
    return Markdown.excerpt(text);
  }

  static String inUrl(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  static String initial(String name) {
    Matcher first = GRAPHEME.matcher(name);
    return first.lookingAt() ? first.group().toUpperCase(Locale.ROOT) : "";
  }

  static int hue(String name) {
    return Math.floorMod(name.hashCode(), HUES);
  }

  static String counted(Long count, String noun) {
    return String.format(Locale.ENGLISH, "%,d %s%s", count, noun, Math.abs(count) == 1 ? "" : "s");
  }

  static boolean edited(Post post) {
    return post.lastEditor() != null || post.updatedAt.isAfter(post.createdAt);
  }

  static String capitalized(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  static String date(Instant time) {
    return DATE.format(time);
  }

  static String ago(Instant then) {
    Duration age = Duration.ofSeconds(Instant.now().getEpochSecond() - then.getEpochSecond());
    if (age.abs().toMinutes() == 0) {
      return "just now";
    } else if (age.isNegative() || age.toDays() >= 30) {
      return "on " + DATE.format(then);
    } else if (age.toDays() > 0) {
      return counted(age.toDays(), "day") + " ago";
    }
    return (age.toHours() > 0 ? counted(age.toHours(), "hour") : counted(age.toMinutes(), "minute"))
        + " ago";
  }
}
