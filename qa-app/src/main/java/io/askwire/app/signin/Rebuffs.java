package io.askwire.app.signin;

import io.askwire.app.database.Failure;
import io.askwire.app.http.ErrorPage;
import io.askwire.app.http.Problem;
import io.askwire.app.person.Visit;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.RateLimits.Limit;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.concurrent.Callable;
import org.jboss.logging.Logger;

/** How the guards turn a request away: with a page for a browser, else with JSON. */
@Singleton
class Rebuffs {
  private static final Logger LOG = Logger.getLogger(Rebuffs.class);

  private final Settings settings;

  Rebuffs(Settings settings) {
    this.settings = settings;
  }

  /** A form is not redirected, since that would lose what was typed into it. */
  void signInFirst(RoutingContext context) {
    boolean isDoneAlready = context.normalizedPath().equals("/sign-out");
    if (wantsPage(context)
        && (isDoneAlready || context.request().method().equals(HttpMethod.GET))) {
      Destination signIn =
          isDoneAlready
              ? Destination.SIGN_IN
              : Destination.asked(context.request().uri()).afterSignIn();
      context.request().resume();
      context.response().setStatusCode(303).putHeader("Location", signIn.location(settings)).end();
      return;
    }
    context.response().putHeader("WWW-Authenticate", "Bearer realm=\"Askwire\"");
    refuse(
        context,
        401,
        wantsPage(context)
            ? Visit.SIGNED_OUT
            : "Sign in, or send a valid API token from /account as Authorization: Bearer TOKEN.");
  }

  void forged(RoutingContext context) {
    refuse(
        context,
        403,
        wantsPage(context)
            ? "That form is from an earlier sign-in, so its CSRF token no longer counts."
            : "The CSRF token is missing or belongs to an earlier session.");
  }

  void tooFast(RoutingContext context, Limit limit) {
    context.response().putHeader("Retry-After", Long.toString(limit.retryAfterSeconds()));
    refuse(
        context,
        429,
        "The limit is %s changes a minute. Try again in %s s."
            .formatted(limit.count(), limit.retryAfterSeconds()));
  }

  /** Runs a guard's query off the event loop, and turns the request away if it fails. */
  <T> Future<T> offLoop(RoutingContext context, Callable<T> query) {
    return context
        .vertx()
        .executeBlocking(query, false)
        .onFailure(failure -> failed(context, failure));
  }

  private void failed(RoutingContext context, Throwable failure) {
    if (Failure.of(failure) == Failure.OTHER) {
      LOG.error("Checking a request's credentials failed", failure);
      refuse(context, 500, "The request failed; qa-app's log has the cause.");
    } else {
      context.response().putHeader("Retry-After", "1");
      refuse(context, 503, "The database is unavailable. Try again shortly.");
    }
  }

  private static boolean wantsPage(RoutingContext context) {
    return ErrorPage.isWantedBy(context.request());
  }

  private static void refuse(RoutingContext context, int status, String detail) {
    Problem.of(status, detail, null).sendAfterBody(context);
  }
}
