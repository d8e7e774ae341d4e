package io.askwire.app.search;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What someone typed, reduced to words and quotation marks. A minus excludes nothing, so that a
 * pasted {@code rm -rf} finds the posts that hold it.
 */
record Typed(List<String> tokens) {
  static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}]++");

  private static final Pattern TOKEN = Pattern.compile(WORD + "|[\"“”„]");
  private static final int MAX_TOKENS = 32;

  /** PostgreSQL refuses a word of 2 kB. */
  private static final int MAX_WORD = 500;

  static Typed of(String text) {
    return new Typed(
        TOKEN
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .filter(token -> token.length() <= MAX_WORD)
            .limit(MAX_TOKENS)
            .toList());
  }

  List<String> words() {
    return tokens.stream().filter(Typed::isWord).toList();
  }

  /** In the syntax of {@code websearch_to_tsquery}. */
  String query() {
    return tokens.stream()
        .map(token -> isWord(token) ? token : "\"")
        .collect(Collectors.joining(" "));
  }

  private static boolean isWord(String token) {
    return WORD.matcher(token).matches();
  }
}
