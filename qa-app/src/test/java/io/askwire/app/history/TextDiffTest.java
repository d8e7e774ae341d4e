package io.askwire.app.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.history.TextDiff.Kind;
import io.askwire.app.history.TextDiff.Piece;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class TextDiffTest {
  @Test
  void showsTheChangedWordsWithALittleAroundThem() {
    assertThat(TextDiff.between("1\n2\n3\n4\nan old word", "1\n2\n3\n4\nan odd word"))
        .map(piece -> piece.kind() + ":" + piece.text())
        .containsExactly(
            "SKIPPED:", "SAME:3\n4\n", "SAME:an ", "REMOVED:old", "ADDED:odd", "SAME: word");
  }

  @Property(seed = "1", tries = 500)
  void thePiecesAddUpToBothTexts(
      @ForAll @Chars({'a', 'b', ' ', '\n'}) @StringLength(max = 30) String before,
      @ForAll @Chars({'a', 'b', ' ', '\n'}) @StringLength(max = 30) String after) {
    List<Piece> pieces = TextDiff.between(before, after);

    assertThat(pieces.isEmpty()).isEqualTo(before.equals(after));
    if (!pieces.isEmpty()) {
      assertThat(before).matches(without(Kind.ADDED, pieces));
      assertThat(after).matches(without(Kind.REMOVED, pieces));
    }
  }

  private static String without(Kind kind, List<Piece> pieces) {
    return pieces.stream()
        .filter(piece -> piece.kind() != kind)
        .map(piece -> piece.kind() == Kind.SKIPPED ? "(?s:.+)" : piece.text())
        .collect(Collectors.joining());
  }
}
