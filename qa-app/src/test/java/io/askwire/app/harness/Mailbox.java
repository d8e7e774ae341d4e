package io.askwire.app.harness;

import jakarta.mail.MessagingException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;
import org.subethamail.wiser.WiserMessage;

/** A real SMTP server that keeps what it is sent. */
public final class Mailbox {
  private final int port = App.freePort();
  private final Wiser server =
      Wiser.accepter((from, to) -> !to.startsWith("unknown@"))
          .server(SMTPServer.port(port).bindAddress(InetAddress.getLoopbackAddress()));

  public Mailbox() {
    server.start();
  }

  public String url() {
    return "smtp://127.0.0.1:" + port;
  }

  /** One for each mail to the address, oldest first. */
  public List<String> linksTo(String email) {
    return List.copyOf(server.getMessages()).stream()
        .filter(mail -> mail.getEnvelopeReceiver().equals(email))
        .map(Mailbox::linkIn)
        .toList();
  }

  public void empty() {
    server.getMessages().clear();
  }

  private static String linkIn(WiserMessage mail) {
    try {
      String text = (String) mail.getMimeMessage().getContent();
      return Pattern.compile("http\\S+")
          .matcher(text)
          .results()
          .map(MatchResult::group)
          .findFirst()
          .orElseThrow();
    } catch (IOException | MessagingException broken) {
      throw new AssertionError(broken);
    }
  }
}
