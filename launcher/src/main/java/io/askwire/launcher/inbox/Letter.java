package io.askwire.launcher.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** A mail decoded for reading. A form that the mail lacks is empty. */
record Letter(Heading heading, String text, String html, String source) {

  /** What the list shows of a mail. */
  record Heading(String id, String created, String from, List<String> to, String subject) {
    static Heading of(Mail mail) {
      return new Heading(
          mail.id(), mail.received().toString(), mail.from(), mail.to(), subjectOf(mail));
    }
  }

  static Letter of(Mail mail) {
    return new Letter(
        Heading.of(mail),
        form(mail, "text/plain"),
        form(mail, "text/html"),
        new String(mail.data(), UTF_8));
  }

  private static String subjectOf(Mail mail) {
    try {
      return Objects.toString(mail.parse().getSubject(), "");
    } catch (MessagingException malformed) {
      return "";
    }
  }

  private static String form(Mail mail, String type) {
    try {
      return firstPart(mail.parse(), type);
    } catch (MessagingException | IOException malformed) {
      return "";
    }
  }

  private static String firstPart(Part part, String type) throws MessagingException, IOException {
    if (part.isMimeType(type)) {
      return (String) part.getContent();
    }
    var found = "";
    if (part.isMimeType("multipart/*")) {
      var parts = (Multipart) part.getContent();
      for (int i = 0; i < parts.getCount() && found.isEmpty(); i++) {
        found = firstPart(parts.getBodyPart(i), type);
      }
    }
    return found;
  }
}
