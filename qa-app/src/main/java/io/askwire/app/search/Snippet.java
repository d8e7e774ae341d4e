package io.askwire.app.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts out the part of a post that best shows why it was found. */
final class Snippet {
  private static final int LENGTH = 240;
  private static final int LEAD = 60;
  private static final int MARKS_WEIGHED = 200;

  /** Markup is slow to remove, so only this much on either side of the best marks is cleaned. */
  private static final int SURROUNDINGS = 2_000;

  private static final Pattern LINK =
      Pattern.compile("!?\\[([^\\[\\]\\n]*+)]\\([^\\s()]*+(?:\\([^\\s()]*+\\))?[^\\s()]*+\\)");
  private static final Pattern MARKUP =
      Pattern.compile("(?m)^(?:```.*+|[#>]++ )|`++|\\*{2,}+|\\\\(?=\\p{Punct}|$)");
  private static final Pattern EMPHASIS = Pattern.compile("(?<!\\w)\\*([^*\\s][^*\\n]*+)\\*");
  private static final Pattern SPACE = Pattern.compile("\\s++");

  private final String markdown;
  private final Set<String> initials;
  private final List<Word> likely;

  Snippet(String markdown, Set<String> initials) {
    this.markdown = markdown;
    this.initials = initials;
    likely = Word.in(markdown, initials);
  }

  /** Those that may be forms of the words searched for. */
  Stream<String> likelyWords() {
    return likely.stream().map(Word::text);
  }

  List<Span> marking(Set<String> wanted) {
    int best = densest(marks(likely, wanted));
    String text =
        plain(
            markdown.substring(
                Math.max(0, best - SURROUNDINGS),
                Math.min(markdown.length(), best + SURROUNDINGS)));
    List<Word> marks = marks(Word.in(text, initials), wanted);
    int start = start(text, densest(marks));
    int end = end(text, start);
    List<Span> spans = new ArrayList<>();
    String gap = start > 0 ? "…" : "";
    int done = start;
    for (Word mark : marks) {
      if (mark.start() >= start && mark.end() <= end) {
        spans.add(new Span(gap + text.substring(done, mark.start()), false));
        spans.add(new Span(mark.text(), true));
        done = mark.end();
        gap = "";
      }
    }
    spans.add(new Span(gap + text.substring(done, end) + (end < text.length() ? "…" : ""), false));
    return spans.stream().filter(span -> !span.text().isEmpty()).toList();
  }

  private static String plain(String markdown) {
    String bare = MARKUP.matcher(LINK.matcher(markdown).replaceAll("$1")).replaceAll("");
    return SPACE.matcher(EMPHASIS.matcher(bare).replaceAll("$1")).replaceAll(" ").strip();
  }

  private static List<Word> marks(List<Word> words, Set<String> wanted) {
    return words.stream().filter(word -> wanted.contains(word.text())).toList();
  }

  /** Where the first stretch with the most different marks begins. */
  private static int densest(List<Word> marks) {
    int best = 0;
    long most = 0;
    for (int i = 0; i < Math.min(marks.size(), MARKS_WEIGHED); i++) {
      int from = marks.get(i).start();
      long different =
          marks.subList(i, marks.size()).stream()
              .takeWhile(mark -> mark.end() <= from + LENGTH - LEAD)
              .map(mark -> mark.text().toLowerCase(Locale.ROOT))
              .distinct()
              .count();
      if (different > most) {
        most = different;
        best = from;
      }
    }
    return best;
  }

  /** A few words before the best mark. */
  private static int start(String text, int best) {
    if (best <= LEAD || text.length() <= LENGTH) {
      return 0;
    }
    int space = text.indexOf(' ', best - LEAD);
    return space >= 0 && space < best ? space + 1 : best;
  }

  private static int end(String text, int start) {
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
