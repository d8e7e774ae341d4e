package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.Headers;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides who may see and drive the console: it shows addresses, and it can act. */
final class Guard {
  private static final Logger log = LoggerFactory.getLogger(Guard.class);
  private static final String TOKEN = "ASKWIRE_ROUTER_TOKEN";
  private static final int SHORTEST_TOKEN = 16;

  private final boolean onLoopback;
  private final Optional<String> token;

  Guard(Settings settings, boolean onLoopback) {
    this.onLoopback = onLoopback;
    token = settings.find(TOKEN);
    if (token.filter(given -> given.length() < SHORTEST_TOKEN).isPresent()) {
      throw new StartupFault(TOKEN + " must have " + SHORTEST_TOKEN + " characters or more");
    }
    if (token.isEmpty() && !onLoopback) {
      log.warn("The console is closed, since it is not on loopback; set {} to open it", TOKEN);
    }
  }

  void admit(String method, Headers headers) {
    String host = requireNonNullElse(headers.getFirst("Host"), "");
    if (token.isPresent()) {
      if (!MessageDigest.isEqual(presentedToken(headers), token.get().getBytes(UTF_8))) {
        throw new Refusal(
            401, "Give " + TOKEN + " as a bearer token, or as the password with any user name.");
      }
    } else if (!onLoopback || !Settings.isLoopback(HostAndPort.fromString(host).getHost())) {
      // The Host matters too: a site can point a name of its own at 127.0.0.1.
      throw new Refusal(403, "The console answers only at localhost unless " + TOKEN + " is set.");
    }
    if (method.equals("POST") && isFromAnotherSite(headers, host)) {
      throw new Refusal(403, "Another site's page cannot drive the console.");
    }
  }

  /** A browser always sends one of these two with a POST; a script sends neither. */
  private static boolean isFromAnotherSite(Headers headers, String host) {
    String site = headers.getFirst("Sec-Fetch-Site");
    String origin = headers.getFirst("Origin");
    if (site != null) {
      return !site.equals("same-origin");
    }
    return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host);
  }

  private static byte[] presentedToken(Headers headers) {
    String authorization = requireNonNullElse(headers.getFirst("Authorization"), "");
    String credentials = authorization.substring(authorization.indexOf(' ') + 1).strip();
    if (Ascii.toLowerCase(authorization).startsWith("basic ")) {
      String login = new String(Base64.getMimeDecoder().decode(credentials), UTF_8);
      return login.substring(login.indexOf(':') + 1).getBytes(UTF_8);
    }
    return credentials.getBytes(UTF_8);
  }
}
