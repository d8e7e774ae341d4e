package io.askwire.app.markdown;

import org.commonmark.parser.InlineParserContext;
import org.commonmark.parser.beta.LinkInfo;
import org.commonmark.parser.beta.LinkProcessor;
import org.commonmark.parser.beta.LinkResult;
import org.commonmark.parser.beta.Scanner;

/**
 * Keeps one parse linear. At a closing bracket the parser copies all the text since the opening
 * one, and may walk every bracket that is still open, which is quadratic when they nest.
 */
final class LinkBudget implements LinkProcessor {
  private static final int ALLOWANCE = 10_000;
  private static final int COPIES_OF_THE_SOURCE = 10;
  private static final int STEPS_PER_COPIED_CHARACTER = 16;

  private final long walk;
  private long left;

  LinkBudget(String source) {
    walk = source.chars().filter(c -> c == '[').count() / STEPS_PER_COPIED_CHARACTER;
    left = ALLOWANCE + (long) COPIES_OF_THE_SOURCE * source.length();
  }

  @Override
  public LinkResult process(LinkInfo link, Scanner scanner, InlineParserContext context) {
    left -= link.text(scanner).length() + walk;
    if (left < 0) {
      throw new IllegalArgumentException("The text has too many brackets.");
    }
    return LinkResult.none();
  }
}
