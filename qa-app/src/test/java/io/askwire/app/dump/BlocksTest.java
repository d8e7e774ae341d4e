package io.askwire.app.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Entities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlocksTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<h2>A</h2><p><em>b</em> <strong>c</strong> <del>d</del> <code>`e*</code><br />1. f</p><hr />",
        "<p>Look!<a href=\"https://example.com/a_b\">[x]</a> <img src=\"https://example.com/i.png\" alt=\"y\" /></p>",
        "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote>",
        "<ol start=\"9\"><li>a</li><li>b</li></ol>",
        "<ul><li><p>a</p><pre><code>```\n  &lt;b&gt;\n</code></pre><ul><li>c</li></ul></li></ul>",
        "<table><thead><tr><th>a|b</th></tr></thead><tbody><tr><td><code>c|d</code></td></tr></tbody></table>"
      })
  void rendersAsTheHtmlThatItCameFrom(String html) {
    assertThat(rendered(html).replace("\n", "")).isEqualTo(html.replace("\n", ""));
  }

  @Test
  void keepsTheMeaningOfWhatMarkdownLacks() {
    assertThat(
            Blocks.markdownOf(
                "CO<sub>2</sub>, 10<sup>-3</sup>, 2<sup>n</sup>, <kbd>Esc</kbd>, <a href='/tags/ale'>ale</a>"))
        .isEqualTo("CO₂, 10⁻³, 2^n, `Esc`, ale");
  }

  @Test
  void keepsTheTextOfAListWithoutItems() {
    assertThat(Blocks.markdownOf("<ol>Indented.</ol>")).isEqualTo("Indented.");
  }

  @Property(tries = 500, seed = "1")
  void textStaysText(
      @ForAll("marks") String before,
      @ForAll("marks") String inside,
      @ForAll("marks") String after) {
    String html =
        "<p>%s<em>%s</em>%s</p>"
            .formatted(Entities.escape(before), Entities.escape(inside), Entities.escape(after));
    assertThat(Jsoup.parse(rendered(html)).text()).isEqualTo(Jsoup.parse(html).text());
  }

  @Provide
  Arbitrary<String> marks() {
    return Arbitraries.strings().withChars("a1 .*_`[]()<>&#;!-+=~|\\\n").ofMaxLength(6);
  }

  private static String rendered(String html) {
    var extensions = List.of(TablesExtension.create(), StrikethroughExtension.create());
    return HtmlRenderer.builder()
        .extensions(extensions)
        .build()
        .render(Parser.builder().extensions(extensions).build().parse(Blocks.markdownOf(html)));
  }
}
