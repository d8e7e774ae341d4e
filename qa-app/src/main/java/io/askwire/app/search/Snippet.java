package io.askwire.app.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts out the part of a post that best shows why it was found. */
final class Snippet {
  private static final int LENGTH = 240;
  private static final int LEAD = 60;
  private static final int MARKS_WEIGHED = 200;

  private static final Pattern LINK =
      Pattern.compile("!?\\[([^\\[\\]\\n]*+)]\\([^\\s()]*+(?:\\([^\\s()]*+\\))?[^\\s()]*+\\)");
  private static final Pattern MARKUP =
      Pattern.compile("(?m)^(?:```.*+|[#>]++ )|`++|\\*{2,}+|\\\\(?=\\p{Punct}|$)");
  private static final Pattern EMPHASIS = Pattern.compile("(?<!\\w)\\*([^*\\s][^*\\n]*+)\\*");
  private static final Pattern SPACE = Pattern.compile("\\s++");

  private final String text;
  private final List<MatchResult> words;

  Snippet(String markdown) {
    String bare = MARKUP.matcher(LINK.matcher(markdown).replaceAll("$1")).replaceAll("");
    text = SPACE.matcher(EMPHASIS.matcher(bare).replaceAll("$1")).replaceAll(" ").strip();
    words = Typed.WORD.matcher(text).results().toList();
  }

  Stream<String> words() {
    return words.stream().map(MatchResult::group);
  }

  List<Span> marking(Set<String> wanted) {
    List<MatchResult> marks = words.stream().filter(word -> wanted.contains(word.group())).toList();
    int start = start(marks);
    int end = end(start);
    List<Span> spans = new ArrayList<>();
    String gap = start > 0 ? "…" : "";
    int done = start;
    for (MatchResult mark : marks) {
      if (mark.start() >= start && mark.end() <= end) {
        spans.add(new Span(gap + text.substring(done, mark.start()), false));
        spans.add(new Span(mark.group(), true));
        done = mark.end();
        gap = "";
      }
    }
    spans.add(new Span(gap + text.substring(done, end) + (end < text.length() ? "…" : ""), false));
    return spans.stream().filter(span -> !span.text().isEmpty()).toList();
  }

  /** A few words before the first stretch with the most different marks. */
  private int start(List<MatchResult> marks) {
    int best = 0;
    long most = 0;
    for (int i = 0; i < Math.min(marks.size(), MARKS_WEIGHED); i++) {
      int from = marks.get(i).start();
      long different =
          marks.subList(i, marks.size()).stream()
              .takeWhile(mark -> mark.end() <= from + LENGTH - LEAD)
              .map(mark -> mark.group().toLowerCase(Locale.ROOT))
              .distinct()
              .count();
      if (different > most) {
        most = different;
        best = from;
      }
    }
    if (best <= LEAD || text.length() <= LENGTH) {
      return 0;
    }
    int space = text.indexOf(' ', best - LEAD);
    return space >= 0 && space < best ? space + 1 : best;
  }

  private int end(int start) {
    int limit = start + LENGTH;
    if (limit >= text.length()) {
      return text.length();
    }
    int space = text.lastIndexOf(' ', limit);
    if (space > limit - LEAD) {
      return space;
    }
    return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }
}
