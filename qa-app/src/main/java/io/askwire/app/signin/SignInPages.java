package io.askwire.app.signin;

import io.askwire.app.http.Problem;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Person;
import io.askwire.app.person.Visit;
import io.askwire.app.post.Fields;
import io.askwire.app.settings.Access.Mode;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.askwire.app.signin.RateLimits.Limit;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Signing in with an address: on trust under {@code open}, and by a link under {@code mail}. */
@Path("/sign-in")
public class SignInPages {
  private final Settings settings;
  private final Credentials credentials;
  private final Sessions sessions;
  private final RateLimits limits;
  private final LinkMail mail;
  private final Screens screens;

  SignInPages(
      Settings settings,
      Credentials credentials,
      Sessions sessions,
      RateLimits limits,
      LinkMail mail,
      Screens screens) {
    this.settings = settings;
    this.credentials = credentials;
    this.sessions = sessions;
    this.limits = limits;
    this.mail = mail;
    this.screens = screens;
  }

  /** Someone who has just signed out comes with no {@code next}, and is not signed in again. */
  @GET
  @Operation(hidden = true)
  public Response form(@RestQuery @Nullable String next) {
    Destination destination = Destination.asked(next);
    if (settings.access().mode() == Mode.OIDC && next != null) {
      return OidcPages.startFor(destination).redirect(settings);
    }
    return screens.signIn(200, destination, "", settings.obstacleToSignIn().orElse(null));
  }

  @POST
  @Operation(hidden = true)
  public Response submit(
      @RestForm @DefaultValue("") String email,
      @RestForm @Nullable String next,
      RoutingContext context) {
    Destination destination = Destination.asked(next);
    try {
      return switch (settings.access().mode()) {
        case OPEN -> sessions.begin(context, new Arrival(Fields.email(email), destination));
        case MAIL -> sendLink(Fields.email(email), destination, context);
        case OIDC -> throw Refusal.of(403, "Sign in through your organisation.");
      };
    } catch (Refusal refusal) {
      Problem problem = refusal.problem();
      return screens.signIn(problem.status(), destination, email, problem.detail());
    }
  }

  /** Mail scanners open links, so this only offers a button. */
  @GET
  @Path("link")
  @Operation(hidden = true)
  public Response offer(@RestQuery @DefaultValue("") String token, RoutingContext context) {
    return credentials
        .holder(Kind.LINK, new Secret(token))
        .map(Person::email)
        .map(email -> screens.confirm(email, token))
        .orElseGet(() -> spent(token, context));
  }

  @POST
  @Path("link")
  @Operation(hidden = true)
  public Response redeem(
      @RestForm @DefaultValue("") String token,
      @RestForm @Nullable String showing,
      RoutingContext context) {
    return credentials
        .redeem(new Secret(token), showing == null ? Secret.random() : new Secret(showing))
        .map(arrival -> sessions.begin(context, arrival))
        .orElseGet(() -> spent(token, context));
  }

  private Response sendLink(String email, Destination next, RoutingContext context) {
    if (settings.obstacleToSignIn().isPresent()) {
      throw Refusal.of(403, settings.obstacleToSignIn().get());
    }
    if (!settings.access().admits(email)) {
      throw Refusal.of(403, "Addresses at that domain cannot sign in here. Use your work address.");
    }
    limits.forgetUnused();
    take(RateLimits.LINKS_FOR_CLIENT, context.request().remoteAddress().hostAddress(), context);
    // Most servers deliver ann+1@ and ann+2@ to one mailbox.
    String mailbox = email.replaceFirst("\\+[^@]*", "");
    take(RateLimits.LINKS_TO_ADDRESS, mailbox, context);
    try {
      mail.send(email, next);
    } catch (Refusal notSent) {
      limits.giveBack(RateLimits.LINKS_TO_ADDRESS, mailbox);
      throw notSent;
    }
    return screens.sent(email, next);
  }

  private void take(Limit limit, String who, RoutingContext context) {
    if (!limits.take(limit, who)) {
      context.response().putHeader("Retry-After", Long.toString(limit.retryAfterSeconds()));
      throw Refusal.of(
          429, "Too many links were asked for. Use one that you have, or wait a few minutes.");
    }
  }

  /** Whoever the link has signed in already goes on to where it led. */
  private Response spent(String token, RoutingContext context) {
    Arrival meant = credentials.recall(new Secret(token)).orElse(new Arrival("", Destination.HOME));
    return Visit.of(context)
            .person()
            .filter(person -> person.email().equals(meant.email()))
            .isPresent()
        ? meant.next().redirect(settings)
        : screens.signIn(
            410,
            meant.next(),
            meant.email(),
            "That link has been used or has expired. Ask for a new one.");
  }
}
