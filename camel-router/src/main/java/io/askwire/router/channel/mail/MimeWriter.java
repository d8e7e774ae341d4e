package io.askwire.router.channel.mail;

import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.MailHeaders;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Addresses;
import io.askwire.router.support.Text;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeUtility;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/**
 * Makes the body a finished MIME message. camel-mail sends such a body as it is, so no header of
 * the exchange can add a recipient or redirect it.
 */
public final class MimeWriter implements Processor {
  /** Jakarta Mail's own format has one lock for all senders. */
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  private final SmtpServer server;
  private final UnsubscribeLinks unsubscribeLinks;
  private final Session session = Session.getInstance(new Properties());

  public MimeWriter(SmtpServer server, UnsubscribeLinks unsubscribeLinks) {
    this.unsubscribeLinks = unsubscribeLinks;
    this.server = server;
  }

  @Override
  public void process(Exchange exchange) throws MessagingException {
    Notification notification = Notification.of(exchange);
    Message message = exchange.getMessage();
    var mail =
        new OutgoingMail(session, body(message), reply -> message.setHeader(Headers.REPLY, reply));
    mail.setHeader(
        "Message-ID", "<" + Text.oneLine(notification.messageId()) + "@" + server.domain() + ">");
    mail.setFrom(server.sender());
    String to = message.getHeader(Headers.TO, "", String.class);
    mail.setRecipient(RecipientType.TO, recipient(to));
    List<String> tags = Headers.tagsBehind(message, notification.tags());
    mail.setHeader(
        "List-Unsubscribe", "<" + unsubscribeLinks.of(to, notification.questionId(), tags) + ">");
    mail.setHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
    mail.setHeader(
        "Subject", HeaderText.subject(message.getHeader(Headers.SUBJECT, "", String.class)));
    mail.setHeader("Date", DATE.format(notification.committedAt()));
    String thread = "<question-" + notification.questionId() + "@" + server.domain() + ">";
    mail.setHeader("In-Reply-To", thread);
    mail.setHeader("References", thread);
    mail.setHeader("Auto-Submitted", "auto-generated");

    for (var header : message.getHeaders().entrySet()) {
      if (header.getValue() != null) {
        addChosen(mail, header.getKey(), header.getValue());
      }
    }
    message.setBody(mail);
  }

  private static void addChosen(OutgoingMail mail, String name, Object value)
      throws MessagingException {
    if (MailHeaders.isText(name)) {
      mail.setHeader(name, HeaderText.encode(name, value.toString()));
    } else if (MailHeaders.isAddress(name)) {
      try {
        String address = Addresses.named(Text.oneLine(value.toString())).toString();
        mail.setHeader(name, MimeUtility.fold(name.length() + 2, address));
      } catch (AddressException e) {
        throw new Undelivered(new Outcome.Refused(name + " is not one single address"));
      }
    }
  }

  private static InternetAddress recipient(String address) {
    try {
      return Addresses.single(address);
    } catch (AddressException e) {
      throw new Undelivered(new Outcome.Refused("the recipient is not one single address"));
    }
  }

  private static MimeBody body(Message message) {
    MimeBody text = MimeBody.text("plain", message.getBody(String.class));
    String html = message.getHeader(Headers.HTML, String.class);
    return html == null ? text : MimeBody.alternative(text, MimeBody.text("html", html));
  }
}
