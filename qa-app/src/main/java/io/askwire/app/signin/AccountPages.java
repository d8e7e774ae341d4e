package io.askwire.app.signin;

import io.askwire.app.http.Refusal;
import io.askwire.app.person.Person;
import io.askwire.app.person.Visit;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** One's own name, API tokens and sessions. */
@Path("/")
public class AccountPages {
  private static final int MAX_TOKENS = 20;

  private final Settings settings;
  private final Credentials credentials;
  private final Sessions sessions;
  private final Names names;
  private final Screens screens;

  AccountPages(
      Settings settings, Credentials credentials, Sessions sessions, Names names, Screens screens) {
    this.settings = settings;
    this.credentials = credentials;
    this.sessions = sessions;
    this.names = names;
    this.screens = screens;
  }

  @GET
  @Path("account")
  @Operation(hidden = true)
  public Response show(RoutingContext context) {
    return asOwner(context, person -> page(200, person, null, null));
  }

  @POST
  @Path("account/name")
  @Operation(hidden = true)
  public Response rename(@RestForm @DefaultValue("") String name, RoutingContext context) {
    return asOwner(
        context,
        person -> {
          names.choose(person.email(), name);
          return Destination.ACCOUNT.redirect(settings);
        });
  }

  @POST
  @Path("account/tokens")
  @Operation(hidden = true)
  public Response createToken(
      @RestForm @DefaultValue("") String purpose,
      @RestForm @Nullable String key,
      RoutingContext context) {
    return asOwner(
        context,
        person -> {
          String label = Names.label("purpose", purpose);
          if (label.isEmpty()) {
            throw Refusal.invalid("purpose", "is blank");
          }
          // A form that is sent twice names the same token twice.
          Secret token =
              key == null
                  ? Secret.random()
                  : sessions.presentedIn(context).orElseThrow().derived(key + " " + label);
          if (credentials.holder(Kind.TOKEN, token).isEmpty()
              && credentials.tokensOf(person.email()).size() >= MAX_TOKENS) {
            throw Refusal.of(409, "You have %s tokens: revoke one first.".formatted(MAX_TOKENS));
          }
          credentials.issue(Kind.TOKEN, person.email(), label, token);
          return credentials.holder(Kind.TOKEN, token).isPresent()
              ? page(201, person, token, null)
              : Destination.ACCOUNT.redirect(settings);
        });
  }

  @POST
  @Path("account/tokens/{id}/revoke")
  @Operation(hidden = true)
  public Response revokeToken(@RestPath long id, RoutingContext context) {
    return asOwner(
        context,
        person -> {
          if (!credentials.revokeToken(person.email(), id)) {
            throw Refusal.notFound("such token");
          }
          return Destination.ACCOUNT.redirect(settings);
        });
  }

  @POST
  @Path("sign-out")
  @Operation(hidden = true)
  public Response signOut(
      @RestForm boolean everywhere, @RestForm boolean tokens, RoutingContext context) {
    return asOwner(
        context,
        person -> {
          if (everywhere) {
            credentials.signOutEverywhere(person.email(), tokens);
          }
          return sessions.end(context);
        });
  }

  /** A leaked token must not be able to make others, which would outlive its revocation. */
  private Response asOwner(RoutingContext context, Function<Person, Response> action) {
    Visit visit = Visit.of(context);
    if (visit.person().isEmpty()) {
      return Destination.ACCOUNT.afterSignIn().redirect(settings);
    }
    if (!visit.isByCookie()) {
      throw Refusal.of(403, "An API token cannot manage the account: sign in with a browser.");
    }
    Person person = visit.person().get();
    try {
      return action.apply(person);
    } catch (Refusal refusal) {
      return page(refusal.problem().status(), person, null, refusal.problem().detail());
    }
  }

  private Response page(int status, Person person, @Nullable Secret fresh, @Nullable String error) {
    return screens.account(status, person, credentials.tokensOf(person.email()), fresh, error);
  }
}
