package io.askwire.app.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.app.settings.Settings;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A page of this site to send a browser to. */
record Destination(String path) {
  static final Destination HOME = new Destination("/");
  static final Destination SIGN_IN = new Destination("/sign-in");
  static final Destination ACCOUNT = new Destination("/account");

  /** Browsers take a second slash or a backslash for the start of another host. */
  private static final Pattern OWN_PAGE = Pattern.compile("/(?!/|sign-)[!-~&&[^\\\\]]{0,2000}");

  /** Whatever could lead off the site leads home instead. */
  static Destination asked(@Nullable String next) {
    return next != null && OWN_PAGE.matcher(next).matches() ? new Destination(next) : HOME;
  }

  Destination afterSignIn() {
    return new Destination("/sign-in?next=" + URLEncoder.encode(path, UTF_8));
  }

  /** Names no host, so that the browser stays with the one that has its cookie. */
  String location(Settings settings) {
    return settings.publicUrl().getRawPath() + path;
  }

  Response redirect(Settings settings) {
    return Response.status(303).header("Location", location(settings)).build();
  }
}
