package io.askwire.launcher;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The user's environment, which decides the parts that {@code up} has to supply itself. */
final class Settings {
  static final String DB_URL = "ASKWIRE_DB_URL";
  static final String DB_USER = "ASKWIRE_DB_USER";
  static final String DB_PASSWORD = "ASKWIRE_DB_PASSWORD";
  static final String SMTP_URL = "ASKWIRE_SMTP_URL";
  static final String X_URL = "ASKWIRE_X_URL";

  private static final List<String> X_KEYS =
      List.of(
          "TWITTER_CONSUMER_KEY",
          "TWITTER_CONSUMER_SECRET",
          "TWITTER_ACCESS_TOKEN",
          "TWITTER_ACCESS_TOKEN_SECRET");

  /**
   * The router masks a key wherever it appears, so this must be no word that a server might say.
   */
  private static final String STAND_IN_X_KEY = "stand-in-for-the-inbox";

  private static final Pattern LOOPBACK_URL =
      Pattern.compile("(?i)https?://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?(/.*)?");

  private final Map<String, String> given;

  Settings(Map<String, String> environment) {
    given = new HashMap<>(environment);
    given
        .entrySet()
        .removeIf(it -> it.getKey().matches("(ASKWIRE|TWITTER)_.*") && it.getValue().isBlank());
    if (needsDatabase() && (has(DB_USER) || has(DB_PASSWORD))) {
      throw new Refusal(
          "a database login is set without ASKWIRE_DB_URL; set that too, or unset ASKWIRE_DB_USER"
              + " and ASKWIRE_DB_PASSWORD to use the embedded database");
    }
    if (has(X_URL) && needsXKeys() && !LOOPBACK_URL.matcher(value(X_URL, "")).matches()) {
      throw new Refusal(
          "ASKWIRE_X_URL is set without the four TWITTER_* keys; set them, or unset it to see"
              + " posts in the inbox");
    }
  }

  boolean needsDatabase() {
    return !has(DB_URL);
  }

  boolean needsMailServer() {
    return !has(SMTP_URL);
  }

  /** Even one key of the user's own keeps the router away from the inbox's X. */
  boolean needsX() {
    return needsXKeys() && !has(X_URL);
  }

  /** Whether a post needs no sign-in. */
  boolean isOpen() {
    return value("ASKWIRE_AUTH", "open").equalsIgnoreCase("open");
  }

  Address app() {
    return address("ASKWIRE_HOST", "ASKWIRE_HTTP_PORT", 8080);
  }

  Address router() {
    return address("ASKWIRE_ROUTER_HOST", "ASKWIRE_ROUTER_PORT", 8081);
  }

  Address inbox() {
    return address(InetAddress.getLoopbackAddress(), "ASKWIRE_INBOX_PORT", 8025);
  }

  /** The environment of the two programs. What the user gave wins over what is supplied. */
  Map<String, String> environmentWith(Map<String, String> supplied) {
    var environment = new HashMap<>(supplied);
    environment.put("ASKWIRE_AUTH", "open");
    if (needsXKeys()) {
      X_KEYS.forEach(key -> environment.put(key, STAND_IN_X_KEY));
    }
    environment.putAll(given);
    return environment;
  }

  private boolean needsXKeys() {
    return X_KEYS.stream().noneMatch(this::has) && !value(X_URL, "").equalsIgnoreCase("off");
  }

  private Address address(String hostSetting, String portSetting, int defaultPort) {
    var host = value(hostSetting, "127.0.0.1");
    try {
      return address(InetAddress.getByName(host), portSetting, defaultPort);
    } catch (UnknownHostException e) {
      throw new Refusal(hostSetting + " must be an address of this machine, not '" + host + "'");
    }
  }

  private Address address(InetAddress host, String portSetting, int defaultPort) {
    var text = value(portSetting, String.valueOf(defaultPort));
    int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > 65_535) {
      throw new Refusal(portSetting + " must be a port from 1 to 65535, not '" + text + "'");
    }
    return new Address(host, port, portSetting);
  }

  private boolean has(String name) {
    return given.containsKey(name);
  }

  private String value(String name, String otherwise) {
    return given.getOrDefault(name, otherwise).strip();
  }
}
