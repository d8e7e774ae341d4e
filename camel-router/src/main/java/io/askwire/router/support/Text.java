package io.askwire.router.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens text by what a reader sees as characters, so that an emoji or an accent stays whole. */
public final class Text {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final CharMatcher BLANK =
      CharMatcher.whitespace().or(CharMatcher.javaIsoControl());

  private Text() {}

  /** At most {@code graphemes} characters of the text, and an ellipsis if there were more. */
  public static String cut(String text, int graphemes) {
    if (text.length() <= graphemes) {
      return text;
    }
    Matcher matcher = GRAPHEME.matcher(text);
    int end = 0;
    for (int seen = 0; seen < graphemes && matcher.find(); seen++) {
      end = matcher.end();
    }
    return end == text.length() ? text : text.substring(0, end) + "…";
  }

  /** The text with each run of spaces, line breaks and control characters made one space. */
  public static String oneLine(String text) {
    return BLANK.trimAndCollapseFrom(text, ' ');
  }

  /** As in a URL, where a plus is a plus. Text that is not well encoded is returned as it is. */
  public static String percentDecoded(String text) {
    return text.matches("([^%]|%\\p{XDigit}{2})*+")
        ? URLDecoder.decode(text.replace("+", "%2B"), UTF_8)
        : text;
  }

  /** A server's or a library's words, made short and free of secrets. */
  public static String forOperator(String words) {
    return cut(oneLine(Secrets.hide(cut(words, 4000))), 500);
  }

  /** What went wrong at the bottom of an exception's chain, fit for one line of a log. */
  public static String cause(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String message = root.getMessage();
    // Some messages, such as "begin 3, end 2", mean nothing without their exception's name.
    boolean needsName =
        root instanceof UnknownHostException
            || root instanceof IndexOutOfBoundsException
            || root instanceof Error;
    return forOperator(message == null || needsName ? root.toString() : message);
  }
}
