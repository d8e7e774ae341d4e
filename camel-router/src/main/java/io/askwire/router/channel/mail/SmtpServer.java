package io.askwire.router.channel.mail;

import com.google.common.base.Splitter;
import io.askwire.router.support.Addresses;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The server in {@code ASKWIRE_SMTP_URL}, and the sender that it is given.
 *
 * @param implicitTls true for {@code smtps://}; else STARTTLS is used where offered, and required
 *     for a login
 */
public record SmtpServer(
    String host,
    int port,
    boolean implicitTls,
    @Nullable String user,
    @Nullable String password,
    InternetAddress sender) {
  public static Optional<SmtpServer> from(Settings settings) {
    return settings.url("ASKWIRE_SMTP_URL", "smtp", "smtps").map(url -> at(url, settings));
  }

  private static SmtpServer at(URI url, Settings settings) {
    boolean implicitTls = url.getScheme().equals("smtps");
    List<String> login =
        url.getRawUserInfo() == null
            ? List.of()
            : Splitter.on(':')
                .limit(2)
                .splitToStream(url.getRawUserInfo())
                .map(Text::percentDecoded)
                .toList();
    if (login.size() == 1) {
      throw new StartupFault("the login in ASKWIRE_SMTP_URL must be user:password");
    }
    int usualPort = implicitTls ? 465 : login.isEmpty() ? 25 : 587;
    return new SmtpServer(
        url.getHost(),
        url.getPort() < 0 ? usualPort : url.getPort(),
        implicitTls,
        login.isEmpty() ? null : login.get(0),
        login.isEmpty() ? null : login.get(1),
        sender(settings, url.getHost()));
  }

  private static InternetAddress sender(Settings settings, String host) {
    String sender =
        Settings.isLoopback(host)
            ? settings.find("ASKWIRE_MAIL_FROM").orElse("askwire@localhost")
            : settings.require("ASKWIRE_MAIL_FROM", "the address that mail is sent from");
    try {
      InternetAddress given = new InternetAddress(sender, true);
      return new InternetAddress(
          Addresses.single(given.getAddress()).getAddress(), given.getPersonal(), "UTF-8");
    } catch (AddressException | IOException e) {
      throw new StartupFault(
          "ASKWIRE_MAIL_FROM must be one address, such as Askwire <qa@example.com>");
    }
  }

  /** The sender's domain, under which messages and threads are named. */
  String domain() {
    return sender.getAddress().substring(sender.getAddress().lastIndexOf('@') + 1);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
