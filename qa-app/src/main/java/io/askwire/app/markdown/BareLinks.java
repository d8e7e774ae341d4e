package io.askwire.app.markdown;

import java.util.Iterator;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Link;
import org.commonmark.node.Text;
import org.commonmark.parser.beta.InlineContentParser;
import org.commonmark.parser.beta.InlineContentParserFactory;
import org.commonmark.parser.beta.InlineParserState;
import org.commonmark.parser.beta.ParsedInline;
import org.commonmark.parser.beta.Position;
import org.commonmark.parser.beta.Scanner;
import org.nibor.autolink.LinkExtractor;
import org.nibor.autolink.LinkSpan;
import org.nibor.autolink.LinkType;

/**
 * Reads a bare URL whole, before its underscores can be taken for emphasis, and ends it at Chinese
 * or Japanese punctuation.
 */
final class BareLinks implements InlineContentParserFactory, InlineContentParser {
  private static final int LONGEST = 2_000;
  private static final LinkExtractor URLS =
      LinkExtractor.builder().linkTypes(Set.of(LinkType.URL)).build();

  /** What closes an emphasis around the URL, unless it also opens within it. */
  private static final Pattern CLOSING = Pattern.compile("(?<![*_~])[*_~]++$");

  @Override
  public Set<Character> getTriggerCharacters() {
    return Set.of('h');
  }

  @Override
  public InlineContentParser create() {
    return this;
  }

  @Override
  public ParsedInline tryParse(InlineParserState state) {
    Scanner scanner = state.scanner();
    Position start = scanner.position();
    if (!(scanner.next("https://") || scanner.next("http://"))) {
      return ParsedInline.none();
    }
    for (int length = 0; scanner.hasNext() && !ends(scanner.peek()); length++) {
      if (length == LONGEST) {
        return ParsedInline.none();
      }
      scanner.next();
    }
    String typed = scanner.getSource(start, scanner.position()).getContent();
    Iterator<LinkSpan> links = URLS.extractLinks(typed).iterator();
    LinkSpan span = links.hasNext() ? links.next() : null;
    // What has been escaped is left to the parser, and linked afterwards.
    if (span == null
        || span.getBeginIndex() > 0
        || typed.contains("\\")
        || typed.contains("&amp;")) {
      return ParsedInline.none();
    }
    String url = withoutClosing(typed.substring(0, span.getEndIndex()));
    scanner.setPosition(start);
    scanner.next(url);
    Link link = new Link(url, null);
    link.appendChild(new Text(url));
    return ParsedInline.of(link, scanner.position());
  }

  private static String withoutClosing(String url) {
    Matcher closing = CLOSING.matcher(url);
    return closing.find() && !url.substring(0, closing.start()).contains("/" + closing.group())
        ? url.substring(0, closing.start())
        : url;
  }

  private static boolean ends(char next) {
    return Character.isWhitespace(next)
        || "<>]`“”‘’".indexOf(next) >= 0
        || (next >= '\u3000' && !Character.isLetterOrDigit(next) && !Character.isSurrogate(next));
  }
}
