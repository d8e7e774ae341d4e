package io.askwire.app.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MarkdownTest {
  private static final String OUR_MARKUP =
      "</?(p|br|hr /|br /|em|strong|del|code|pre|blockquote|[ou]l|li|h[1-6]|table|thead|tbody|tr|t[hd]|a)"
          + "( (class|rel|title|start|align)=\"[^\"<>]*\"| href=\"(?!(?i:javascript|data):)[^\"<>]*\")*>";

  @Test
  void codeAndTablesAreRendered() {
    assertThat(
            Markdown.toHtml(
                "```java\nList<T> a;\n```\n\n|a|b|\n|-|-|\n|~~1~~|https://example.com|"))
        .contains(
            "<code class=\"language-java\">List&lt;T&gt; a;",
            "<th>a</th>",
            "<del>1</del>",
            "href=\"https://example.com\"");
  }

  @ParameterizedTest
  @CsvSource({
    "https://example.com/pkg/__init__.py, https://example.com/pkg/__init__.py",
    "https://example.com/a，谢谢, https://example.com/a",
    "**https://example.com/a**, https://example.com/a",
    "[x](www.example.com), https://www.example.com"
  })
  void aLinkLeadsWhereItsWriterMeant(String source, String target) {
    assertThat(Markdown.toHtml(source))
        .containsOnlyOnce("href=")
        .contains("href=\"" + target + "\"");
  }

  @Test
  void pastedHtmlKeepsItsLinesAndSwallowsNoFence() {
    assertThat(Markdown.toHtml("<table>\n<tr>\n</table>\n```\ncode\n```"))
        .contains("&lt;table&gt;<br>", "<pre><code>code")
        .doesNotContain("`");
  }

  @Test
  void anImageBecomesALink() {
    assertThat(Markdown.toHtml("![Plan](https://example.com/a.png)"))
        .isEqualTo(
            "<p><a rel=\"nofollow\" href=\"https://example.com/a.png\">Image: Plan</a></p>\n");
  }

  @Test
  void anExcerptHasWordsAlone() {
    assertThat(Markdown.excerpt("Use **the** [log](https://example.com)\n\nwith `psql`."))
        .isEqualTo("Use the log with psql.");
  }

  @Property(seed = "1", tries = 2_000)
  void noTextYieldsMarkupOfItsOwn(@ForAll("attacks") String source) {
    assertThat(Markdown.toHtml(source).replaceAll(OUR_MARKUP, "")).doesNotContain("<", ">");
  }

  @Provide
  Arbitrary<String> attacks() {
    return Arbitraries.of(
            "<script>",
            "<img src=x onerror=a>",
            "[a](",
            "![a](",
            "JavaScript:a",
            "&#106;avascript:a",
            "data:text/html,a",
            ")",
            "<",
            ">",
            "\"",
            " ",
            "\n",
            "```",
            "*",
            "|-|\n",
            "[a]: ",
            "[a]")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @ParameterizedTest
  @MethodSource
  void hostileTextNeitherOverflowsTheStackNorSwells(String start, String middle, String end) {
    int times = 100_000 / (start + end).length();
    String source = start.repeat(times) + middle + end.repeat(times);

    assertThat(Markdown.toHtml(source).length()).isLessThan(13 * source.length());
    assertThat(Markdown.excerpt(source).length()).isLessThan(400);
  }

  static Stream<Arguments> hostileTextNeitherOverflowsTheStackNorSwells() {
    return Stream.of(
            ">;a;",
            "- ;a;",
            "1. ;a;",
            "*;a;*",
            "*a ;a; a*",
            "~~a ;a; a~~",
            "[;a;]",
            "![;a;](a)",
            "[;a;](a)",
            "[a](;;",
            "[a](<;;",
            "[ (](;;",
            "*a_ ;;",
            "a**b c* ;;",
            "<a ;;",
            "a <!--;;",
            "a <?;;",
            "a <![CDATA[;;",
            "a <!A ;;",
            "`a``;;",
            "&;;",
            "a@;;",
            "www.;;",
            "http://a(;;",
            "[a]: a\n;;",
            "a\n;;",
            "|;\n|-|\n;a\n",
            "[a] \"\n;;",
            "[a](a \";;")
        .map(pattern -> Arguments.of((Object[]) pattern.split(";", -1)));
  }

  @Test
  void bracketsThatWouldTakeQuadraticTimeAreShownAsTyped() {
    String nested = "![[".repeat(20_000) + "]]".repeat(20_000);
    String leftOpen = "![".repeat(25_000) + "[a](b)".repeat(8_000);

    assertThat(Markdown.toHtml(nested)).isEqualTo("<p class=\"plain\">" + nested + "</p>");
    assertThat(Markdown.toHtml(leftOpen)).isEqualTo("<p class=\"plain\">" + leftOpen + "</p>");
    assertThat(Markdown.toHtml("[a guide](https://example.com/guide)\n".repeat(2_700)))
        .doesNotContain("plain");
  }

  @Test
  void whatWouldSwellIsShownAsTyped() {
    String references = "[a]: /" + "x".repeat(50_000) + "\n\n" + "[a] ".repeat(12_000);
    String cells = "|a".repeat(10_000) + "\n" + "|-".repeat(10_000) + "\n" + "|a\n".repeat(20_000);

    assertThat(Markdown.toHtml(references)).isEqualTo("<p class=\"plain\">" + references + "</p>");
    assertThat(Markdown.toHtml(cells)).isEqualTo("<p class=\"plain\">" + cells + "</p>");
  }
}
