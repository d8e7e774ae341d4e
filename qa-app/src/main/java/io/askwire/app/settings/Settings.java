package io.askwire.app.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/**
 * Everything that an operator can set.
 *
 * @param publicUrl the base of every link, without a trailing slash
 */
public record Settings(DatabaseLogin database, Listener listener, URI publicUrl) {

  public static Settings fromEnvironment() {
    Environment environment = new Environment(System.getenv());
    Listener listener = Listener.from(environment);
    requireOpenAuth(environment, listener);
    return new Settings(
        DatabaseLogin.from(environment), listener, publicUrl(environment, listener));
  }

  public boolean isOpen() {
    return true;
  }

  /** The link to a path that starts with a slash. */
  public URI link(String path) {
    return URI.create(publicUrl + path);
  }

  private static void requireOpenAuth(Environment environment, Listener listener) {
    if (!environment.is("ASKWIRE_AUTH", "open")) {
      throw new CannotStart(
          "Sign-in by '%s' is not available: set ASKWIRE_AUTH=open, which trusts the email in each request."
              .formatted(environment.get("ASKWIRE_AUTH").orElse("mail")));
    }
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

  private static Optional<URI> baseUrl(String text) {
    try {
      return Optional.of(new URI(text.replaceFirst("/+$", "")))
          .filter(url -> url.getHost() != null && text.matches("(?i)https?://[^?#@]+"));
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }
}
