package io.askwire.app.signin;

import io.askwire.app.database.Failure;
import io.askwire.app.http.Problem;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.RateLimits.Limit;
import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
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
  private final Template page;

  Rebuffs(Settings settings, @Location("signin/rebuff") Template page) {
    this.settings = settings;
    this.page = page;
  }

  /** A form is not redirected, since that would lose what was typed into it. */
  void signInFirst(RoutingContext context) {
    if (wantsPage(context) && context.request().method().equals(HttpMethod.GET)) {
      Destination signIn = Destination.asked(context.request().uri()).afterSignIn();
      context.request().resume();
      context.response().setStatusCode(303).putHeader("Location", signIn.location(settings)).end();
      return;
    }
    context.response().putHeader("WWW-Authenticate", "Bearer realm=\"Askwire\"");
    refuse(
        context,
        401,
        wantsPage(context)
            ? "You are signed out. Sign in again in another tab."
            : "Sign in, or send a valid API token from /account as Authorization: Bearer TOKEN.");
  }

  void forged(RoutingContext context) {
    refuse(
        context,
        403,
        "The CSRF token is missing or belongs to an earlier session. Copy your text, and reload the form.");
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
    String accept = context.request().getHeader("Accept");
    return accept != null && accept.contains("text/html");
  }

  private void refuse(RoutingContext context, int status, String detail) {
    if (wantsPage(context)) {
      context.request().resume();
      context
          .response()
          .setStatusCode(status)
          .putHeader("Content-Type", "text/html; charset=utf-8")
          .end(page.data("detail", detail).render());
    } else {
      Problem.of(status, detail, null).sendTo(context);
    }
  }
}
