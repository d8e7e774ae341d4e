package io.askwire.app.settings;

import io.askwire.app.settings.Access.Mode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that an operator can set.
 *
 * @param publicUrl the base of every link, without a trailing slash
 */
public record Settings(
    DatabaseLogin database,
    Listener listener,
    URI publicUrl,
    Access access,
    Optional<MailServer> mailServer,
    Optional<IdentityProvider> identityProvider) {

  public static Settings fromEnvironment() {
    Environment environment = new Environment(System.getenv());
    Listener listener = Listener.from(environment);
    Access access = Access.from(environment);
    if (access.mode() == Mode.OPEN) {
      requireLoopbackOrConsent(environment, listener);
    }
    return new Settings(
        DatabaseLogin.from(environment),
        listener,
        publicUrl(environment, listener),
        access,
        access.mode() == Mode.MAIL ? MailServer.from(environment) : Optional.empty(),
        access.mode() == Mode.OIDC
            ? Optional.of(IdentityProvider.from(environment))
            : Optional.empty());
  }

  public boolean isOpen() {
    return access.mode() == Mode.OPEN;
  }

  public boolean isHttps() {
    return isHttps(publicUrl);
  }

  static boolean isHttps(URI url) {
    return url.getScheme().equalsIgnoreCase("https");
  }

  /** Why nobody can sign in, if that is so. */
  public Optional<String> obstacleToSignIn() {
    if (!isOpen() && access.domains().isEmpty()) {
      return Optional.of(
          "Nobody can sign in: set ASKWIRE_ALLOWED_DOMAINS to the domains of your addresses, such as example.com.");
    }
    if (access.mode() == Mode.MAIL && mailServer.isEmpty()) {
      return Optional.of(
          "Nobody can sign in: set ASKWIRE_SMTP_URL to the server that is to send the links.");
    }
    return Optional.empty();
  }

  /** Configures the mailer or the OIDC client, before Quarkus starts. */
  public void exportSignIn() {
    mailServer
        .map(MailServer::quarkusProperties)
        .or(() -> identityProvider.map(provider -> provider.quarkusProperties(this)))
        .orElse(Map.of())
        .forEach((name, value) -> System.setProperty(name, Verbatim.expressionFor(value)));
  }

  /** The link to a path that starts with a slash. */
  public URI link(String path) {
    return URI.create(publicUrl + path);
  }

  private static void requireLoopbackOrConsent(Environment environment, Listener listener) {
    if (!listener.isLoopback() && !environment.is("ASKWIRE_OPEN_TO_NETWORK", "true")) {
      throw new CannotStart(
          "ASKWIRE_AUTH=open would let anyone on the network post under any address: set"
              + " ASKWIRE_HOST=127.0.0.1, or accept that with ASKWIRE_OPEN_TO_NETWORK=true.");
    }
  }

  private static URI publicUrl(Environment environment, Listener listener) {
    Optional<String> given = environment.get("ASKWIRE_PUBLIC_URL");
    if (given.isEmpty() && listener.isLoopback()) {
      return URI.create("http://localhost:" + listener.port());
    }
    return given
        .flatMap(Settings::baseUrl)
        .orElseThrow(
            () ->
                new CannotStart(
                    "Set ASKWIRE_PUBLIC_URL to the address that people open, such as https://ask.example.com."));
  }

  static Optional<URI> baseUrl(String text) {
    try {
      return Optional.of(new URI(text.replaceFirst("/+$", "")))
          .filter(url -> url.getHost() != null && text.matches("(?i)https?://[^?#@]+"));
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }
}
