package io.askwire.router.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/**
 * A mail's content in the form in which it is sent. Jakarta Mail would encode each part twice and a
 * byte at a time, which cost a third of the router's time.
 */
record MimeBody(String type, String transferEncoding, String encoded) {
  private static final String CRLF = "\r\n";
  private static final int LONGEST_LINE = 998;
  private static final CharMatcher PRINTABLE =
      CharMatcher.inRange(' ', '~').or(CharMatcher.is('\t')).precomputed();

  static MimeBody text(String subtype, String text) {
    List<String> lines = text.lines().toList();
    String canonical = String.join(CRLF, lines) + CRLF;
    String type = "text/" + subtype + "; charset=UTF-8";
    return lines.stream()
            .allMatch(line -> line.length() <= LONGEST_LINE && PRINTABLE.matchesAllOf(line))
        ? new MimeBody(type, "7bit", canonical)
        : new MimeBody(
            type,
            "base64",
            Base64.getMimeEncoder().encodeToString(canonical.getBytes(UTF_8)) + CRLF);
  }

  static MimeBody alternative(MimeBody plain, MimeBody rich) {
    String boundary = UUID.randomUUID().toString(); // Unguessable, so no text can end its own part.
    return new MimeBody(
        "multipart/alternative;\r\n boundary=" + boundary,
        "7bit",
        plain.asPart(boundary) + rich.asPart(boundary) + "--" + boundary + "--" + CRLF);
  }

  private String asPart(String boundary) {
    return String.join(
        CRLF,
        "--" + boundary,
        "Content-Type: " + type,
        "Content-Transfer-Encoding: " + transferEncoding,
        "",
        encoded,
        "");
  }
}
