package io.askwire.app.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.post.Content;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static final Content BASE = new Content("Title", "Text", List.of("a", "b"));

  @Test
  void whatOneSideChangedIsKept() {
    var mine = new Content("Mine", "Text", List.of("a", "b", "c"));
    var theirs = new Content("Title", "Theirs", List.of("b", "d"));

    assertThat(Merge.of(Optional.of(BASE), mine, theirs))
        .isEqualTo(new Merge(new Content("Mine", "Theirs", List.of("b", "c", "d")), List.of()));
  }

  @Test
  void whatBothChangedIsAConflictThatKeepsTheEditorsWords() {
    var mine = new Content("Title", "Mine", BASE.tags());
    var theirs = new Content("Title", "Theirs", BASE.tags());

    assertThat(Merge.of(Optional.of(BASE), mine, theirs))
        .isEqualTo(new Merge(mine, List.of("text")));
  }

  @Test
  void withoutABaseEveryDifferenceIsAConflict() {
    assertThat(
            Merge.of(Optional.empty(), BASE, new Content("Other", "Text", List.of())).conflicts())
        .containsExactly("title", "tags");
  }
}
