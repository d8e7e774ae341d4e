package io.askwire.app.markdown;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Document;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.LineBreakRendering;
import org.commonmark.renderer.text.TextContentRenderer;

/** CommonMark with tables, strikethrough and bare links. HTML in it is shown as text. */
public final class Markdown {
  private static final int MAX_NESTING = 20;
  private static final int MAX_CELLS = 20_000;
  private static final int EXCERPT_SOURCE = 1_000;
  private static final Pattern EXCERPT = Pattern.compile("(?s).{0,180}(?=\\s|$)|.{0,180}");

  private static final List<Extension> EXTENSIONS =
      List.of(
          TablesExtension.builder().maxCells(MAX_CELLS).build(),
          StrikethroughExtension.create(),
          AutolinkExtension.create());
  private static final HtmlRenderer HTML =
      HtmlRenderer.builder()
          .nodeRendererFactory(ImagesAsLinks::new)
          .extensions(EXTENSIONS)
          .escapeHtml(true)
          .sanitizeUrls(true)
          .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
          .softbreak("<br>\n")
          .build();
  private static final TextContentRenderer PLAIN =
      TextContentRenderer.builder()
          .nodeRendererFactory(WordsOnly::new)
          .extensions(EXTENSIONS)
          .lineBreakRendering(LineBreakRendering.STRIP)
          .build();

  private Markdown() {}

  /** A text past a limit is shown as it was typed. */
  public static String toHtml(String source) {
    try {
      BoundedText html = BoundedText.forSourceOf(source.length());
      HTML.render(parse(source), html);
      return html.toString();
    } catch (IllegalArgumentException pastLimit) {
      Node typed = new Document();
      typed.appendChild(new Text(source));
      return "<p class=\"plain\">" + HTML.render(typed) + "</p>";
    }
  }

  /** The first words, as plain text. */
  public static String excerpt(String source) {
    String start = source.substring(0, Math.min(source.length(), EXCERPT_SOURCE));
    String words;
    try {
      words = PLAIN.render(parse(start)).strip();
    } catch (IllegalArgumentException pastLimit) {
      words = start;
    }
    Matcher kept = EXCERPT.matcher(words);
    return kept.lookingAt() && kept.end() < words.length() ? kept.group() + " …" : words;
  }

  private static Node parse(String source) {
    return Parser.builder()
        .extensions(EXTENSIONS)
        .maxOpenBlockParsers(MAX_NESTING)
        .maxInlineNesting(MAX_NESTING)
        .linkProcessor(new LinkBudget(source))
        .build()
        .parse(source);
  }
}
