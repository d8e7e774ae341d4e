package io.askwire.router.support;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The environment's settings. A blank one counts as unset, and no error repeats a value. */
public record Settings(Map<String, String> environment) {
  // Here, not in the X channel, since its route `requires` this setting: it must count as set.
  private static final Map<String, String> DEFAULTS = Map.of("ASKWIRE_X_URL", "https://api.x.com");

  public Optional<String> find(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .or(() -> Optional.ofNullable(DEFAULTS.get(name)));
  }

  public String require(String name, String meaning) {
    return find(name).orElseThrow(() -> new StartupFault("set " + name + " to " + meaning));
  }

  public boolean isOff(String name) {
    return find(name).filter("off"::equalsIgnoreCase).isPresent();
  }

  public int port(String name, int fallback) {
    Integer port = Ints.tryParse(find(name).orElse("" + fallback));
    if (port == null || port < 1 || port > 65_535) {
      throw new StartupFault(name + " must be a port number from 1 to 65535");
    }
    return port;
  }

  /** A span such as {@code 90s}, {@code 15m}, {@code 12h} or {@code 7d}. */
  public Duration duration(String name, String fallback) {
    String span = Ascii.toUpperCase(find(name).orElse(fallback));
    if (!span.matches("[1-9]\\d{0,4}[SMHD]")) {
      throw new StartupFault(
          name + " must be a number and one of s, m, h or d, such as " + fallback);
    }
    return Duration.parse((span.endsWith("D") ? "P" : "PT") + span);
  }

  /** A URL with a host and one of the schemes, in lower case. Empty when unset or {@code off}. */
  public Optional<URI> url(String name, String... schemes) {
    return find(name).filter(value -> !isOff(name)).map(value -> parseUrl(name, value, schemes));
  }

  /** The base of every link, with no slash at its end. */
  public String publicUrl() {
    Optional<URI> given = url("ASKWIRE_PUBLIC_URL", "http", "https");
    if (given.isEmpty() && !find("ASKWIRE_HOST").map(Settings::isLoopback).orElse(true)) {
      throw new StartupFault("set ASKWIRE_PUBLIC_URL to the address at which people reach Askwire");
    }
    return given
        .map(url -> CharMatcher.is('/').trimTrailingFrom(url.toString()))
        .orElse("http://localhost:" + port("ASKWIRE_HTTP_PORT", 8080));
  }

  public static boolean isLoopback(String host) {
    String address = CharMatcher.anyOf("[]").removeFrom(host);
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isInetAddress(address)
            && InetAddresses.forString(address).isLoopbackAddress());
  }

  public static URI parseUrl(String name, String value, String... schemes) {
    var fault =
        new StartupFault(
            "%s must be a URL that starts with %s:// and names a host; percent-encode any @ : / # ? in a login"
                .formatted(name, String.join(":// or ", schemes)));
    try {
      URI url = new URI(value);
      String scheme = Ascii.toLowerCase(requireNonNullElse(url.getScheme(), ""));
      if (url.getHost() == null || !List.of(schemes).contains(scheme)) {
        throw fault;
      }
      return new URI(scheme + value.substring(scheme.length()));
    } catch (URISyntaxException e) {
      throw fault;
    }
  }

  @Override
  public String toString() {
    return "Settings";
  }
}
