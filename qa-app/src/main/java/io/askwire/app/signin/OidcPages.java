package io.askwire.app.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.app.http.Refusal;
import io.askwire.app.settings.IdentityProvider;
import io.askwire.app.settings.Settings;
import io.quarkus.oidc.UserInfo;
import io.quarkus.security.Authenticated;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HexFormat;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Signing in through a provider. quarkus-oidc runs the code flow, and checks the ID token. */
@Path("/sign-in/oidc")
public class OidcPages {
  private static final String NEXT = "askwire_next";

  private final Settings settings;
  private final Sessions sessions;
  private final Names names;
  private final Screens screens;
  private final SecurityIdentity identity;

  OidcPages(
      Settings settings,
      Sessions sessions,
      Names names,
      Screens screens,
      SecurityIdentity identity) {
    this.settings = settings;
    this.sessions = sessions;
    this.names = names;
    this.screens = screens;
    this.identity = identity;
  }

  static Destination startFor(Destination next) {
    return new Destination("/sign-in/oidc?next=" + URLEncoder.encode(next.path(), UTF_8));
  }

  @GET
  @Operation(hidden = true)
  public Response start(@RestQuery @Nullable String next, RoutingContext context) {
    if (settings.identityProvider().isEmpty()) {
      return Destination.SIGN_IN.redirect(settings);
    }
    String path = HexFormat.of().formatHex(Destination.asked(next).path().getBytes(UTF_8));
    sessions.setCookie(context, NEXT, path, Duration.ofMinutes(15));
    return Response.seeOther(settings.link(IdentityProvider.CALLBACK)).build();
  }

  /** The first visit is sent on to the provider, and the second comes back from it. */
  @GET
  @Path("callback")
  @Authenticated
  @Operation(hidden = true)
  public Response finish(RoutingContext context) {
    dropProviderSession(context);
    try {
      Claims claims =
          Claims.of(
              identity.getPrincipal(JsonWebToken.class),
              identity.<UserInfo>getAttribute("userinfo"));
      String email = claims.verifiedEmail();
      if (!settings.access().admits(email)) {
        throw Refusal.of(
            403,
            settings.obstacleToSignIn().orElse("Addresses at that domain cannot sign in here."));
      }
      claims.name().ifPresent(name -> names.suggest(email, name));
      return sessions.begin(context, new Arrival(email, remembered(context)));
    } catch (Refusal refusal) {
      return screens.signIn(403, remembered(context), "", refusal.problem().detail());
    }
  }

  @GET
  @Path("failed")
  @Operation(hidden = true)
  public Response failed(RoutingContext context) {
    return screens.signIn(403, remembered(context), "", "Your organisation did not sign you in.");
  }

  /**
   * It would sign someone in again after they had signed out. OidcSession.logout() misses a cookie
   * that this very response sets, whereas the request's cookies include those.
   */
  private void dropProviderSession(RoutingContext context) {
    context.request().cookies().stream()
        .map(Cookie::getName)
        .filter(name -> name.startsWith("q_session"))
        .toList()
        .forEach(name -> sessions.setCookie(context, name, "", Duration.ZERO));
  }

  private static Destination remembered(RoutingContext context) {
    Cookie cookie = context.request().getCookie(NEXT);
    try {
      return cookie == null
          ? Destination.HOME
          : Destination.asked(new String(HexFormat.of().parseHex(cookie.getValue()), UTF_8));
    } catch (IllegalArgumentException garbled) {
      return Destination.HOME;
    }
  }
}
