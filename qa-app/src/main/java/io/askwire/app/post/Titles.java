package io.askwire.app.post;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The title under which a question is shown. */
public final class Titles {
  private static final int MAX_GRAPHEMES = 200;
  private static final Pattern FIRST_GRAPHEMES = Pattern.compile("\\X{0," + MAX_GRAPHEMES + "}+");

  private Titles() {}

  /** The question's own title or else its first line, cut between characters as people see them. */
  public static String shown(@Nullable String title, String text) {
    if (title != null && !title.isBlank()) {
      return title;
    }
    String line = text.lines().filter(each -> !each.isBlank()).findFirst().orElse("").strip();
    if (line.length() <= MAX_GRAPHEMES) {
      return line;
    }
    Matcher kept = FIRST_GRAPHEMES.matcher(line);
    return kept.lookingAt() && kept.end() < line.length() ? kept.group() + "…" : line;
  }
}
