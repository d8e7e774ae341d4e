package io.askwire.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.HashMap;
import java.util.List;

/** Where one of the servers listens, and the setting that moves it to another port. */
record Address(InetAddress host, int port, String portSetting) {

  static void requireFree(List<Address> addresses) {
    var byPort = new HashMap<Integer, Address>();
    for (var address : addresses) {
      var other = byPort.put(address.port, address);
      if (other != null) {
        throw new Refusal(
            "%s and %s are both %d; set one of them to another port"
                .formatted(other.portSetting, address.portSetting, address.port));
      }
      address.requireFree();
    }
  }

  private void requireFree() {
    try (var probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(host, port));
    } catch (IOException e) {
      throw new Refusal(
          "cannot listen on %s port %d (%s); stop what uses it, or set %s to a free port"
              .formatted(host.getHostAddress(), port, e.getMessage(), portSetting));
    }
  }

  /** A URL that reaches the server from this machine, with no look-up of a name. */
  URI url(String path) {
    var literal = host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress();
    var authority = literal.contains(":") ? "[" + literal + "]" : literal;
    return URI.create("http://" + authority + ":" + port + path);
  }

  /** The same URL as people write it. */
  String link(String path) {
    return url(path).toString().replace("//127.0.0.1:", "//localhost:");
  }
}
