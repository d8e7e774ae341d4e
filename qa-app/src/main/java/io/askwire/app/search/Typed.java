package io.askwire.app.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What someone typed, reduced to terms. A thread must have one term of each group. A minus excludes
 * nothing, so that a pasted {@code rm -rf} finds the posts that hold it.
 */
record Typed(List<List<Term>> groups) {
  /** Scripts without spaces, as in the database's {@code words_of}. */
  static final String UNSPACED =
      "[\\u3005-\\u3007\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff]";

  static final Pattern WORD =
      Pattern.compile(
          "(?i)%1$s++|(?:(?:asp|vb|ado|ml)|(?<![a-z0-9]))\\.net(?![a-z])|(?<![a-z0-9])[a-z](?:\\+\\+|#)|[\\p{L}\\p{N}\\p{M}&&[^%1$s]]++"
              .formatted(UNSPACED));
  private static final Pattern TOKEN = Pattern.compile(WORD + "|[\"“”„]");
  private static final Pattern UNSPACED_RUN = Pattern.compile(UNSPACED + "++");
  private static final int MAX_WORDS = 32;

  /** PostgreSQL refuses a word of 2 kB. */
  private static final int MAX_WORD = 500;

  /**
   * Words that must stand next to each other, or an unspaced run, which may stand in a longer one.
   */
  record Term(String text, boolean unspaced) {}

  static Typed of(String text) {
    List<List<Term>> groups = new ArrayList<>();
    boolean quoted = false;
    boolean inPhrase = false;
    boolean alternative = false;
    for (String token : tokens(text)) {
      if (!WORD.matcher(token).matches()) {
        quoted = !quoted;
        inPhrase = false;
      } else if (!quoted && token.equalsIgnoreCase("or")) {
        alternative = !groups.isEmpty();
      } else {
        boolean unspaced = isUnspaced(token);
        if (!alternative && !(inPhrase && !unspaced)) {
          groups.add(new ArrayList<>());
        }
        List<Term> group = groups.get(groups.size() - 1);
        String start = inPhrase && !unspaced ? group.remove(group.size() - 1).text() + " " : "";
        group.add(new Term(start + token, unspaced));
        inPhrase = quoted && !unspaced;
        alternative = false;
      }
    }
    return new Typed(groups);
  }

  static boolean isUnspaced(String word) {
    return UNSPACED_RUN.matcher(word).matches();
  }

  List<Term> terms() {
    return groups.stream().flatMap(List::stream).toList();
  }

  private static List<String> tokens(String text) {
    List<String> tokens = new ArrayList<>();
    int words = 0;
    for (Matcher token = TOKEN.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        words < MAX_WORDS && token.find(); ) {
      String word = token.group();
      boolean unspaced = isUnspaced(word);
      if (unspaced || word.length() <= MAX_WORD) {
        tokens.add(
            unspaced ? word.substring(0, Math.min(word.length(), MAX_WORDS - words + 1)) : word);
        words += unspaced ? Math.max(word.length() - 1, 1) : 1;
      }
    }
    return tokens;
  }
}
