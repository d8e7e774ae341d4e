package io.askwire.app.markdown;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Block;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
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

  private static final Pattern FENCE = Pattern.compile("(?m)^ {0,3}```");
  private static final Pattern SPACE = Pattern.compile("\\s++");

  /** All but HTML, which would be one block of text up to the next blank line, fences and all. */
  private static final List<Class<? extends Block>> BLOCKS =
      List.of(
          BlockQuote.class,
          Heading.class,
          FencedCodeBlock.class,
          ThematicBreak.class,
          ListBlock.class,
          IndentedCodeBlock.class);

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

  /** Part of a text as one line without markup. It starts at a line, if one begins near. */
  public static String plain(String source, int from, int to) {
    int line = from <= 0 ? 0 : source.lastIndexOf('\n', from) + 1;
    int start = from - line > EXCERPT_SOURCE ? from : line;
    boolean inFence = FENCE.matcher(source).region(0, start).results().count() % 2 == 1;
    String part = (inFence ? "```\n" : "") + source.substring(start, Math.min(source.length(), to));
    try {
      part = PLAIN.render(parse(part));
    } catch (IllegalArgumentException pastLimit) {
      // It is shown as it was typed.
    }
    return SPACE.matcher(part).replaceAll(" ").strip();
  }

  /** The first words, as plain text. */
  public static String excerpt(String source) {
    String words = plain(source, 0, EXCERPT_SOURCE);
    Matcher kept = EXCERPT.matcher(words);
    return kept.lookingAt() && kept.end() < words.length() ? kept.group() + " …" : words;
  }

  private static Node parse(String source) {
    Node document =
        Parser.builder()
            .extensions(EXTENSIONS)
            .enabledBlockTypes(new LinkedHashSet<>(BLOCKS))
            .customInlineContentParserFactory(new BareLinks())
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .linkProcessor(new LinkBudget(source))
            .build()
            .parse(source);
    document.accept(new LinkRepairs());
    return document;
  }
}
