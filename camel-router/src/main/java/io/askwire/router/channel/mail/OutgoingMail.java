package io.askwire.router.channel.mail;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.util.function.Consumer;

/** A mail that is sent exactly as it was made, and reports what the server said on taking it. */
final class OutgoingMail extends MimeMessage {
  private final Consumer<String> onAccepted;

  OutgoingMail(Session session, MimeBody body, Consumer<String> onAccepted)
      throws MessagingException {
    super(session);
    this.onAccepted = onAccepted;
    setHeader("MIME-Version", "1.0");
    setHeader("Content-Type", body.type);
    setHeader("Content-Transfer-Encoding", body.transferEncoding);
    content = body.encoded;
    // As for a message that was read from a stream; else it would get a new Message-ID.
    modified = false;
    saved = true;
  }

  void accepted(String reply) {
    onAccepted.accept(reply);
  }
}
