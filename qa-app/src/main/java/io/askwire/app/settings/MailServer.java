package io.askwire.app.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.ext.mail.mailencoder.EmailAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The server in {@code ASKWIRE_SMTP_URL}, which the router reads by the same rules. */
public record MailServer(URI url, String sender) {
  private static final String URL = "(?i)smtps?://([^:@/]+:[^@/]*@)?[^@/]+/?";

  static Optional<MailServer> from(Environment environment) {
    return environment
        .get("ASKWIRE_SMTP_URL")
        .filter(text -> !text.equalsIgnoreCase("off"))
        .map(MailServer::url)
        .map(url -> new MailServer(url, sender(environment, url)));
  }

  /** STARTTLS is used where it is offered, and required for a login. */
  Map<String, String> quarkusProperties() {
    boolean implicitTls = url.getScheme().equalsIgnoreCase("smtps");
    String login = url.getRawUserInfo();
    int usualPort = implicitTls ? 465 : login == null ? 25 : 587;
    Map<String, String> properties = new HashMap<>();
    properties.put("quarkus.mailer.host", url.getHost());
    properties.put("quarkus.mailer.port", "" + (url.getPort() < 0 ? usualPort : url.getPort()));
    properties.put("quarkus.mailer.tls", Boolean.toString(implicitTls));
    properties.put("quarkus.mailer.from", sender);
    if (login != null) {
      int colon = login.indexOf(':');
      properties.put("quarkus.mailer.start-tls", implicitTls ? "DISABLED" : "REQUIRED");
      properties.put("quarkus.mailer.username", decoded(login.substring(0, colon)));
      properties.put("quarkus.mailer.password", decoded(login.substring(colon + 1)));
    }
    return properties;
  }

  private static String decoded(String part) {
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  private static URI url(String text) {
    CannotStart malformed =
        new CannotStart(
            "Set ASKWIRE_SMTP_URL to smtp://[user:password@]host[:port] or smtps://...,"
                + " with @ : / # ? % in the login percent-encoded.");
    try {
      return Optional.of(new URI(text))
          .filter(url -> url.getHost() != null && text.matches(URL))
          .orElseThrow(() -> malformed);
    } catch (URISyntaxException broken) {
      throw malformed;
    }
  }

  private static String sender(Environment environment, URI url) {
    String usual = Listener.namesLoopback(url.getHost()) ? "askwire@localhost" : "";
    String sender = environment.get("ASKWIRE_MAIL_FROM").orElse(usual);
    try {
      var unused = new EmailAddress(sender);
      return sender;
    } catch (IllegalArgumentException malformed) {
      throw new CannotStart(
          "Set ASKWIRE_MAIL_FROM to one address, such as Askwire <qa@example.com>.");
    }
  }

  /** Leaves out the login. */
  @Override
  public String toString() {
    return url.getHost();
  }
}
