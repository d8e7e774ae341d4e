package io.askwire.app.settings;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** The address and port that qa-app listens on. */
public record Listener(InetAddress address, int port) {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  static Listener from(Environment environment) {
    return new Listener(
        address(environment.get("ASKWIRE_HOST").orElse("127.0.0.1")),
        port(environment.get("ASKWIRE_HTTP_PORT").orElse("8080")));
  }

  /** Goes by the spelling of a URL's host, and never asks DNS. */
  public static boolean namesLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  public boolean isLoopback() {
    return address.isLoopbackAddress();
  }

  /**
   * Tries the port now, since Quarkus would find out seconds later, in terms of its own settings.
   */
  public void requireFree() {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(address, port));
    } catch (IOException refused) {
      throw new CannotStart(
          "Cannot listen on %s port %d (%s): free the port, or set ASKWIRE_HTTP_PORT or ASKWIRE_HOST to another."
              .formatted(address.getHostAddress(), port, refused.getMessage()));
    }
  }

  private static InetAddress address(String host) {
    try {
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException unknown) {
      throw new CannotStart(
          "Set ASKWIRE_HOST to an address of this machine, such as 127.0.0.1, not '%s'."
              .formatted(host));
    }
  }

  private static int port(String text) {
    int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > 65_535) {
      throw new CannotStart(
          "Set ASKWIRE_HTTP_PORT to a number from 1 to 65535, not '%s'.".formatted(text));
    }
    return port;
  }
}
