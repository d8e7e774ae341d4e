package io.askwire.app.post;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TitlesTest {
  @ParameterizedTest
  @ValueSource(strings = {"x", "😀", "e\u0301", "🇳🇱", "👩‍👩‍👧"})
  void aFirstLineIsCutAfterTwoHundredGraphemes(String grapheme) {
    String longest = grapheme.repeat(200);
    assertThat(Titles.shown(null, longest + "\nmore")).isEqualTo(longest);
    assertThat(Titles.shown(null, grapheme.repeat(10_000))).isEqualTo(longest + "…");
  }

  @Property(seed = "1", tries = 300)
  void aDerivedTitleIsOneStrippedLineOfTheText(@ForAll String text) {
    String title = Titles.shown(null, text);
    assertThat(title).isEqualTo(title.strip()).doesNotContain("\n", "\r");
    assertThat(text).contains(title.replaceFirst("…$", ""));
  }
}
