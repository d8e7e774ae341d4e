package io.askwire.app.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds in a text the words that may be forms of those searched for. */
final class Sought {
  private static final int MOST_OF_EACH = 20;
  private static final int SAMPLE = 128;
  private static final int START = 4;
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");

  private final List<String> lexemes;
  private final List<String> runs;

  /**
   * How the forms of each word start. The last letter of a stem may differ, as in "fli" and "fly".
   */
  private final Set<String> starts;

  Sought(Typed typed, Query query) {
    lexemes = Query.lexemesIn(query.any());
    runs =
        typed.terms().stream()
            .filter(Typed.Term::unspaced)
            .map(Typed.Term::text)
            .distinct()
            .toList();
    starts =
        lexemes.stream()
            .filter(lexeme -> !Typed.isUnspaced(lexeme))
            .map(lexeme -> lexeme.substring(0, Math.min(START, Math.max(lexeme.length() - 1, 1))))
            .collect(Collectors.toSet());
  }

  List<String> lexemes() {
    return lexemes;
  }

  /** The Chinese and Japanese that was searched for, which counts wherever it stands. */
  List<String> runs() {
    return runs;
  }

  /**
   * Enough to choose a snippet by. Each may have to be stemmed, so a long query takes fewer of
   * each.
   */
  List<Word> sampleIn(String text) {
    return in(text, Math.max(Math.min(MOST_OF_EACH, SAMPLE / Math.max(starts.size(), 1)), 1));
  }

  /** The first few for each word, in the order of the text. */
  List<Word> in(String text) {
    return in(text, MOST_OF_EACH);
  }

  private List<Word> in(String text, int mostOfEach) {
    List<Word> words = new ArrayList<>();
    for (String run : runs) {
      Pattern.compile(run)
          .matcher(text)
          .results()
          .limit(mostOfEach)
          .forEach(found -> words.add(new Word(run, found.start())));
    }
    Map<String, Integer> seen = new HashMap<>();
    int complete = 0;
    for (Matcher word = Typed.WORD.matcher(text); complete < starts.size() && word.find(); ) {
      String start = startOf(word.group());
      int times = start == null ? Integer.MAX_VALUE : seen.merge(start, 1, Integer::sum);
      if (times <= mostOfEach) {
        words.add(new Word(word.group(), word.start()));
        complete += times == mostOfEach ? 1 : 0;
      }
    }
    words.sort(Comparator.comparingInt(Word::start));
    return words;
  }

  private @Nullable String startOf(String word) {
    String folded = fold(word);
    for (int length = Math.min(START, folded.length()); length > 0; length--) {
      if (starts.contains(folded.substring(0, length))) {
        return folded.substring(0, length);
      }
    }
    return null;
  }

  /** Near enough to the database's {@code fold}, which has the last word. */
  private static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.chars().allMatch(c -> c >= 'a' && c <= 'z')) {
      return lower;
    }
    return ACCENTS
        .matcher(Normalizer.normalize(lower, Normalizer.Form.NFKD))
        .replaceAll("")
        .transform(bare -> Normalizer.normalize(bare, Normalizer.Form.NFC))
        .replace("++", "plusplus")
        .replace("#", "sharp")
        .replaceFirst(".*\\.net", "dotnet")
        .replace("ß", "ss");
  }
}
