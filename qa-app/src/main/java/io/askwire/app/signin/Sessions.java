package io.askwire.app.signin;

import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Optional;

/** Ties a browser to a person, with a cookie. */
@Singleton
class Sessions {
  private final Credentials credentials;
  private final Settings settings;
  private final String cookieName;

  Sessions(Credentials credentials, Settings settings) {
    this.credentials = credentials;
    this.settings = settings;
    // Browsers let no neighbouring host set a cookie with this prefix.
    cookieName = (settings.isHttps() ? "__Host-" : "") + "askwire_session";
  }

  Optional<Secret> presentedIn(RoutingContext context) {
    return Optional.ofNullable(context.request().getCookie(cookieName))
        .map(cookie -> new Secret(cookie.getValue()));
  }

  /** Always under a new secret, so one that was planted beforehand gains nothing. */
  Response begin(RoutingContext context, Arrival arrival) {
    presentedIn(context).ifPresent(credentials::revoke);
    Secret session = credentials.issue(Kind.SESSION, arrival.email(), "");
    setCookie(context, cookieName, session.text(), Kind.SESSION.lifetime());
    return arrival.next().redirect(settings);
  }

  Response end(RoutingContext context) {
    presentedIn(context).ifPresent(credentials::revoke);
    setCookie(context, cookieName, "", Duration.ZERO);
    return Destination.SIGN_IN.redirect(settings);
  }

  /** Lax, because people arrive by links in mail. */
  void setCookie(RoutingContext context, String name, String value, Duration lifetime) {
    context
        .response()
        .addCookie(
            Cookie.cookie(name, value)
                .setPath("/")
                .setMaxAge(lifetime.toSeconds())
                .setHttpOnly(true)
                .setSecure(settings.isHttps())
                .setSameSite(CookieSameSite.LAX));
  }
}
