package io.askwire.app.search;

import io.askwire.app.markdown.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Cuts out the part of a post that best shows why it was found. */
final class Snippet {
  private static final int LENGTH = 240;
  private static final int LEAD = 60;
  private static final int MARKS_WEIGHED = 200;

  /** Markup is slow to remove, so only this much on either side of the best marks is cleaned. */
  private static final int SURROUNDINGS = 1_000;

  private final String markdown;
  private final Sought sought;
  private final List<Word> likely;

  Snippet(String markdown, Sought sought) {
    this.markdown = markdown;
    this.sought = sought;
    likely = sought.sampleIn(markdown);
  }

  /** Those that may be forms of the words searched for. */
  Stream<String> likelyWords() {
    return likely.stream().map(Word::text);
  }

  List<Span> marking(Set<String> wanted) {
    int best = densest(marks(likely, wanted));
    String text = Markdown.plain(markdown, best - SURROUNDINGS, best + SURROUNDINGS);
    List<Word> marks = marks(sought.in(text), wanted);
    int start = start(text, densest(marks));
    int end = end(text, start);
    List<Span> spans = new ArrayList<>();
    String gap = start > 0 ? "…" : "";
    int done = start;
    for (Word mark : marks) {
      if (mark.start() >= done && mark.end() <= end) {
        spans.add(new Span(gap + text.substring(done, mark.start()), false));
        spans.add(new Span(mark.text(), true));
        done = mark.end();
        gap = "";
      }
    }
    spans.add(new Span(gap + text.substring(done, end) + (end < text.length() ? "…" : ""), false));
    return spans.stream().filter(span -> !span.text().isEmpty()).toList();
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
