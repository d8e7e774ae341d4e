package io.askwire.app.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;

/** A word at its place in a text. */
record Word(String text, int start) {
  private static final int INITIALS = 2;

  /** The words of a text that have one of these initials. */
  static List<Word> in(String text, Set<String> initials) {
    List<Word> words = new ArrayList<>();
    for (Matcher word = Typed.WORD.matcher(text); word.find(); ) {
      if (initials.contains(initials(word.group()))) {
        words.add(new Word(word.group(), word.start()));
      }
    }
    return words;
  }

  /** What all forms of a word share. */
  static String initials(String word) {
    return word.substring(0, Math.min(INITIALS, word.length())).toLowerCase(Locale.ROOT);
  }

  int end() {
    return start + text.length();
  }
}
