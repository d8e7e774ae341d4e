package io.askwire.router.channel.mail;

import io.askwire.router.support.Text;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ScheduledExecutorService;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** One kept connection, which knows how far a mail had come when the server refused it. */
final class SmtpConnection extends SMTPTransport {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(15);

  /** Longer, since a server scans the mail before this reply, and giving up then sends it twice. */
  private static final Duration VERDICT_TIMEOUT = Duration.ofMinutes(2);

  enum Stage {
    SENDER,
    RECIPIENT,
    CONTENT
  }

  private final KeptSocket socket;
  private Stage stage = Stage.SENDER;
  private int code;
  private String reply = "";

  private SmtpConnection(Session session, boolean implicitTls, KeptSocket socket) {
    super(session, null, "smtp", implicitTls);
    this.socket = socket;
  }

  static SmtpConnection open(SmtpServer server, ScheduledExecutorService writeTimeouts)
      throws MessagingException {
    var socket = new KeptSocket();
    var options = new Properties();
    options.put("mail.smtp.socketFactory", socket);
    options.put("mail.smtp.executor.writetimeout", writeTimeouts);
    options.setProperty("mail.smtp.socketFactory.fallback", "false");
    Map.of(
            "from", server.sender().getAddress(), // A rule's From is not the envelope's.
            "localhost", server.domain(),
            "ssl.enable", server.implicitTls(),
            "ssl.checkserveridentity", true,
            "starttls.enable", !server.implicitTls(),
            "starttls.required", !server.implicitTls() && server.user() != null,
            "connectiontimeout", CONNECT_TIMEOUT.toMillis(),
            "timeout", REPLY_TIMEOUT.toMillis(),
            "writetimeout", REPLY_TIMEOUT.toMillis(),
            "quitwait", false)
        .forEach((name, value) -> options.setProperty("mail.smtp." + name, value.toString()));
    var connection = new SmtpConnection(Session.getInstance(options), server.implicitTls(), socket);
    connection.connect(server.host(), server.port(), server.user(), server.password());
    return connection;
  }

  /** Returns the server's reply. */
  String deliver(MimeMessage mail) throws SmtpFailure {
    stage = Stage.SENDER;
    code = 0;
    try {
      sendMessage(mail, mail.getAllRecipients());
      return getLastServerResponse().strip();
    } catch (MessagingException e) {
      throw new SmtpFailure(stage, code, code > 0 ? reply : Text.cause(e));
    }
  }

  void discard() {
    try {
      close();
    } catch (MessagingException alreadyBroken) {
      // QUIT is a courtesy; the socket is closed either way.
    }
  }

  @Override
  protected void rcptTo() throws MessagingException {
    stage = Stage.RECIPIENT;
    super.rcptTo();
    stage = Stage.CONTENT;
  }

  @Override
  protected void finishData() throws IOException, MessagingException {
    socket.setTimeout(VERDICT_TIMEOUT);
    try {
      super.finishData();
    } finally {
      socket.setTimeout(REPLY_TIMEOUT);
    }
  }

  /** Keeps the first refusal: the reply to the RSET that follows it would overwrite it. */
  @Override
  protected int readServerResponse() throws MessagingException {
    int received = super.readServerResponse();
    if (received >= 400 && code == 0) {
      code = received;
      reply = getLastServerResponse().strip();
    }
    return received;
  }
}
