package io.askwire.app.search;

/** A word at its place in a text. */
record Word(String text, int start) {
  int end() {
    return start + text.length();
  }
}
