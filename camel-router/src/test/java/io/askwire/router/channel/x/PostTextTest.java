package io.askwire.router.channel.x;

import static org.assertj.core.api.Assertions.assertThat;

import com.twitter.twittertext.Extractor;
import com.twitter.twittertext.TwitterTextParser;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PostTextTest {
  private static final String FAMILY = "👨\u200d👩\u200d👧\u200d👦";

  @Property(seed = "1", tries = 300)
  void anyTextBecomesAValidPostWithNoMentionTagOrLink(@ForAll("titles") String title) {
    String post = PostText.of("Question 1: " + title);

    assertThat(TwitterTextParser.parseTweet(post).isValid).as(post).isTrue();
    assertThat(new Extractor().extractEntitiesWithIndices(post)).as(post).isEmpty();
  }

  @Test
  void aPlainTextIsLeftAlone() {
    assertThat(PostText.of("Is C# 12 worth 3.5 days @ work?\n"))
        .isEqualTo("Is C# 12 worth 3.5 days @ work?");
  }

  @Test
  void aCutUsesTheRoomAndBreaksNoCharacter() {
    assertThat(PostText.of(FAMILY.repeat(141))).isEqualTo(FAMILY.repeat(139) + "…");
    assertThat(PostText.of("漢".repeat(140))).isEqualTo("漢".repeat(140));
    assertThat(PostText.of("a".repeat(100_000))).isEqualTo("a".repeat(278) + "…");
  }

  @Provide
  Arbitrary<String> titles() {
    return Arbitraries.of(
            "@",
            "＠",
            "#",
            "＃",
            "$",
            ".",
            " ",
            "\n",
            "jack",
            "TSLA",
            "com",
            "example",
            "https://",
            "HTTP://",
            "/",
            "漢字",
            "рф",
            FAMILY,
            "e\u0301",
            "\u2060",
            "\ufeff",
            "\u202e",
            "\ufe0f",
            "\u20e3",
            "_",
            "1",
            "xn--p1ai")
        .list()
        .ofMaxSize(120)
        .map(parts -> String.join("", parts));
  }
}
