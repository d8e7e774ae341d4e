package io.askwire.router.channel.mail;

import io.askwire.router.support.Text;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.util.function.Consumer;

/** A mail that keeps its Message-ID, and reports what the server said on taking it. */
final class OutgoingMail extends MimeMessage {
  private final String messageId;
  private final Consumer<String> onAccepted;

  OutgoingMail(Session session, String messageId, Consumer<String> onAccepted) {
    super(session);
    this.messageId = messageId;
    this.onAccepted = onAccepted;
  }

  void accepted(String reply) {
    onAccepted.accept(reply);
  }

  @Override
  protected void updateMessageID() throws MessagingException {
    setHeader("Message-ID", Text.oneLine(messageId));
  }
}
