package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.io.BaseEncoding;
import io.askwire.router.support.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a person has pasted into the search box. At most one part is set.
 *
 * @param understood false for text of no known form, which is tried as an address all the same:
 *     plain SQL can store anything as one
 */
record Search(
    @Nullable Long question,
    @Nullable String address,
    @Nullable String messageId,
    boolean understood) {
  static final String NOT_UNDERSTOOD =
      "That was not understood. Give one address, a question's number or link, or a Message-ID.";
  private static final int LONGEST = 2000;
  private static final CharMatcher PUNCTUATION =
      CharMatcher.anyOf(" \"'“”‘’`<>()[],;.\u200b\ufeff");
  private static final Pattern QUESTION =
      Pattern.compile(
          "(?i)(?:\\S*/(?:thread|questions?)/|(?:question|thread|q)?[ #:/-]*)(\\d{1,18})(?:[/?#]\\S*|: .*)?|question-(\\d{1,18})@\\S+");
  private static final Pattern MESSAGE_ID =
      Pattern.compile(
          "(?:^|[ <])(\\p{XDigit}{8}-(?:\\p{XDigit}+-\\w+-\\d+|r\\p{XDigit}+)-\\d+\\.[\\w.]+)(?:@\\S+)?$");
  private static final Pattern UNSUBSCRIBE_LINK =
      Pattern.compile("\\S*/unsubscribe/([\\w-]+)\\.\\S+");
  private static final Pattern ADDRESS =
      Pattern.compile("[^\\s<>\"(),;:@\\[\\]]+@[^\\s<>\"(),;:@\\[\\]]+");

  static Search of(String pasted) {
    String text = PUNCTUATION.trimFrom(Text.cut(pasted, LONGEST));
    if (pasted.isEmpty()) {
      return new Search(null, null, null, true);
    }
    Matcher question = QUESTION.matcher(text);
    if (question.matches()) {
      return new Search(
          Long.valueOf(requireNonNullElse(question.group(1), question.group(2))), null, null, true);
    }
    Matcher messageId = MESSAGE_ID.matcher(text);
    if (messageId.find()) {
      return new Search(null, null, messageId.group(1), true);
    }
    List<String> addresses =
        ADDRESS
            .matcher(decoded(text).toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    boolean understood = addresses.size() == 1 && !addresses.get(0).startsWith("//");
    return new Search(
        null, understood ? addresses.get(0) : pasted.toLowerCase(Locale.ROOT), null, understood);
  }

  /** The text with the address that a link hides. */
  private static String decoded(String text) {
    Matcher unsubscribe = UNSUBSCRIBE_LINK.matcher(text);
    if (unsubscribe.matches() && BaseEncoding.base64Url().canDecode(unsubscribe.group(1))) {
      return new String(BaseEncoding.base64Url().decode(unsubscribe.group(1)), UTF_8)
          .replaceFirst("(?s)\n.*", "");
    }
    return text.regionMatches(true, 0, "mailto:", 0, 7)
        ? Text.percentDecoded(text.replaceFirst("\\?.*", ""))
        : text;
  }
}
