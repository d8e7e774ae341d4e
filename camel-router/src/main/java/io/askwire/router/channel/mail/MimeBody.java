package io.askwire.router.channel.mail;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Bytes;
import java.util.Base64;
import java.util.UUID;

/**
 * A mail's content in the form in which it is sent. Jakarta Mail would encode each part twice and a
 * byte at a time, which cost a third of the router's time.
 */
final class MimeBody {
  private static final String CRLF = "\r\n";
  private static final int LONGEST_LINE = 998;

  final String type;
  final String transferEncoding;
  final byte[] encoded;

  private MimeBody(String type, String transferEncoding, byte[] encoded) {
    this.type = type;
    this.transferEncoding = transferEncoding;
    this.encoded = encoded;
  }

  static MimeBody text(String subtype, String text) {
    byte[] lines = text.lines().collect(joining(CRLF, "", CRLF)).getBytes(UTF_8);
    String type = "text/" + subtype + "; charset=UTF-8";
    return needsNoEncoding(lines)
        ? new MimeBody(type, "7bit", lines)
        : new MimeBody(
            type, "base64", Bytes.concat(Base64.getMimeEncoder().encode(lines), ascii(CRLF)));
  }

  static MimeBody alternative(MimeBody plain, MimeBody rich) {
    String boundary = UUID.randomUUID().toString(); // Unguessable, so no text can end its own part.
    String delimiter = "--" + boundary;
    return new MimeBody(
        "multipart/alternative;\r\n boundary=" + boundary,
        "7bit",
        Bytes.concat(
            plain.headAfter(delimiter),
            plain.encoded,
            rich.headAfter(CRLF + delimiter),
            rich.encoded,
            ascii(CRLF + delimiter + "--" + CRLF)));
  }

  private byte[] headAfter(String delimiter) {
    return ascii(
        String.join(
            CRLF,
            delimiter,
            "Content-Type: " + type,
            "Content-Transfer-Encoding: " + transferEncoding,
            CRLF));
  }

  private static boolean needsNoEncoding(byte[] lines) {
    int width = 0;
    for (byte next : lines) {
      if (next == '\r' || next == '\n') {
        width = 0;
      } else if (++width > LONGEST_LINE || next > '~' || (next < ' ' && next != '\t')) {
        return false;
      }
    }
    return true;
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
