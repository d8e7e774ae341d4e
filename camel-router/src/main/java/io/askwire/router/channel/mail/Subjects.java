package io.askwire.router.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.askwire.router.support.Text;
import jakarta.mail.internet.MimeUtility;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes any text as a Subject header that a mail program shows as that text. */
final class Subjects {
  private static final int LONGEST = 250;
  private static final int HEADER_NAME_WIDTH = "Subject: ".length();

  /**
   * Ten code points are at most 40 bytes, which keeps an encoded word within RFC 2047's 75
   * characters.
   */
  private static final Pattern WORD = Pattern.compile(".{1,10}");

  private Subjects() {}

  static String encode(String text) {
    String subject = Text.cut(Text.oneLine(text), LONGEST);
    // Jakarta Mail leaves ASCII alone even when it looks like an encoded word, which a reader would
    // decode.
    if (CharMatcher.ascii().matchesAllOf(subject) && !subject.contains("=?")) {
      return MimeUtility.fold(HEADER_NAME_WIDTH, subject);
    }
    return WORD.matcher(subject)
        .results()
        .map(
            word ->
                "=?UTF-8?B?"
                    + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8))
                    + "?=")
        .collect(Collectors.joining("\r\n "));
  }
}
