package io.askwire.app.tag;

import io.askwire.app.http.Refusal;
import io.askwire.app.post.Fields;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The rules for tags. */
public final class TagNames {
  public static final int MAX_TAGS = 5;
  public static final int MAX_LENGTH = 35;

  /** Plain SQL may store tags that {@link #checked} would refuse. */
  private static final int MAX_STORED_LENGTH = 200;

  private static final Pattern WELL_FORMED =
      Pattern.compile("(?=.*[\\p{L}\\p{N}])[\\p{L}\\p{M}\\p{N}+#._-]+");
  private static final Pattern SEPARATOR = Pattern.compile("(?U)[\\s,;，、]+");

  private TagNames() {}

  /** For looking a tag up. */
  public static String folded(String given) {
    return fold(Fields.storable("tag", given, MAX_STORED_LENGTH));
  }

  public static String checked(String field, String given) {
    String tag = fold(Fields.storable(field, given.strip(), MAX_LENGTH));
    if (!WELL_FORMED.matcher(tag).matches()) {
      throw Refusal.invalid(
          field,
          "has \"%s\", and a tag is one word of letters, digits and + # . _ -".formatted(tag));
    }
    return tag;
  }

  public static List<String> checked(List<String> given) {
    List<String> tags = given.stream().map(tag -> checked("tags", tag)).distinct().toList();
    if (tags.size() > MAX_TAGS) {
      throw Refusal.invalid(
          "tags",
          "are too many: there are %s, and the limit is %s".formatted(tags.size(), MAX_TAGS));
    }
    return tags;
  }

  /** Splits what was typed into one field. */
  public static List<String> split(String typed) {
    return SEPARATOR.splitAsStream(typed).filter(tag -> !tag.isEmpty()).toList();
  }

  private static String fold(String tag) {
    return Normalizer.normalize(tag.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }
}
