package io.askwire.router.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.askwire.router.outbox.Headers;
import io.askwire.router.support.Text;
import jakarta.mail.internet.MimeUtility;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes any text as a header that a mail program shows as that text. */
final class HeaderText {
  private static final int LONGEST_SUBJECT = 250;

  /** Keeps even an unbroken word within SMTP's longest line. */
  private static final int LONGEST = 900;

  /**
   * Ten code points are at most 40 bytes, which keeps an encoded word within RFC 2047's 75
   * characters.
   */
  private static final Pattern WORD = Pattern.compile(".{1,10}");

  private HeaderText() {}

  static String subject(String text) {
    return encode(Headers.SUBJECT, Text.cut(Text.oneLine(text), LONGEST_SUBJECT));
  }

  static String encode(String name, String text) {
    String line = Text.cut(Text.oneLine(text), LONGEST);
    // Jakarta Mail leaves ASCII alone even when it looks like an encoded word, which a reader would
    // decode.
    if (CharMatcher.ascii().matchesAllOf(line) && !line.contains("=?")) {
      return MimeUtility.fold(name.length() + ": ".length(), line);
    }
    return WORD.matcher(line)
        .results()
        .map(
            word ->
                "=?UTF-8?B?"
                    + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8))
                    + "?=")
        .collect(Collectors.joining("\r\n "));
  }
}
