package io.askwire.system.harness;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;

/**
 * A mail as the SMTP server took it.
 *
 * @param raw the message's bytes, one in each character
 * @param receivedNanos {@link System#nanoTime} at the end of DATA
 */
public record Mail(
    String sender, List<String> recipients, String raw, boolean encrypted, long receivedNanos) {
  private static final Session SESSION = Session.getInstance(new Properties());

  /** The envelope's recipients, with commas between them should there be several. */
  public String to() {
    return String.join(",", recipients);
  }

  public String subject() {
    return read(MimeMessage::getSubject);
  }

  public String messageId() {
    return header("Message-ID");
  }

  /** Null if the mail has no such header. */
  public String header(String name) {
    return read(message -> message.getHeader(name, ","));
  }

  /** The text/plain part, with LF line ends. */
  public String text() {
    return part("text/plain");
  }

  /** The text/html part, with LF line ends. */
  public String html() {
    return part("text/html");
  }

  @Override
  public String toString() {
    return to() + ": " + subject();
  }

  private String part(String type) {
    return read(
        message -> {
          if (message.isMimeType(type)) {
            return ((String) message.getContent()).replace("\r\n", "\n");
          }
          var parts = (Multipart) message.getContent();
          for (int i = 0; i < parts.getCount(); i++) {
            if (parts.getBodyPart(i).isMimeType(type)) {
              return ((String) parts.getBodyPart(i).getContent()).replace("\r\n", "\n");
            }
          }
          throw new AssertionError("No " + type + " part in\n" + raw);
        });
  }

  private String read(Reading reading) {
    try {
      var bytes = new ByteArrayInputStream(raw.getBytes(StandardCharsets.ISO_8859_1));
      return reading.from(new MimeMessage(SESSION, bytes));
    } catch (MessagingException | IOException e) {
      throw new AssertionError("Unreadable mail\n" + raw, e);
    }
  }

  private interface Reading {
    String from(MimeMessage message) throws MessagingException, IOException;
  }
}
