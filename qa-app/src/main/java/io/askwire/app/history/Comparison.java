package io.askwire.app.history;

import io.askwire.app.post.Content;
import java.util.List;

/** What differs between two versions, field by field. A field that is the same has no pieces. */
public record Comparison(
    List<TextDiff.Piece> title, List<TextDiff.Piece> text, List<TextDiff.Piece> tags) {
  public static Comparison of(Content before, Content after) {
    return new Comparison(
        TextDiff.between(before.title(), after.title()),
        TextDiff.between(before.text(), after.text()),
        TextDiff.between(String.join(" ", before.tags()), String.join(" ", after.tags())));
  }
}
