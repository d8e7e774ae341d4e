package io.askwire.router.channel.mail;

import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.util.Date;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * Makes the body a finished MIME message. camel-mail sends such a body as it is, so no header of
 * the exchange can add a recipient or redirect it.
 */
public final class MimeWriter implements Processor {
  private final SmtpServer server;
  private final Session session = Session.getInstance(new Properties());

  public MimeWriter(SmtpServer server) {
    this.server = server;
  }

  @Override
  public void process(Exchange exchange) throws MessagingException {
    Notification notification = Notification.of(exchange);
    Message message = exchange.getMessage();
    var mail =
        new OutgoingMail(
            session,
            "<" + notification.messageId() + "@" + server.domain() + ">",
            reply -> message.setHeader(Headers.REPLY, reply));
    mail.setFrom(server.sender());
    mail.setRecipient(RecipientType.TO, recipient(message.getHeader(Headers.TO, "", String.class)));
    mail.setHeader(
        "Subject", Subjects.encode(message.getHeader(Headers.SUBJECT, "", String.class)));
    mail.setSentDate(Date.from(notification.committedAt()));
    String thread = "<question-" + notification.questionId() + "@" + server.domain() + ">";
    mail.setHeader("In-Reply-To", thread);
    mail.setHeader("References", thread);
    mail.setHeader("Auto-Submitted", "auto-generated");
    setContent(mail, message.getBody(String.class), message.getHeader(Headers.HTML, String.class));
    mail.saveChanges();
    message.setBody(mail);
  }

  private static InternetAddress recipient(String address) {
    try {
      return Addresses.single(address);
    } catch (AddressException e) {
      throw new Undelivered(new Outcome.Refused("the recipient is not one single address"));
    }
  }

  private static void setContent(MimeMessage mail, String text, @Nullable String html)
      throws MessagingException {
    if (html == null) {
      mail.setText(text, "UTF-8");
    } else {
      mail.setContent(new MimeMultipart("alternative", part(text, "plain"), part(html, "html")));
    }
  }

  private static MimeBodyPart part(String content, String subtype) throws MessagingException {
    var part = new MimeBodyPart();
    part.setText(content, "UTF-8", subtype);
    return part;
  }
}
