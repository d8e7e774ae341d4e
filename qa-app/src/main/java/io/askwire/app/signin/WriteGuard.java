package io.askwire.app.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.app.http.Gate;
import io.askwire.app.person.Visit;
import io.askwire.app.post.IdempotencyKey;
import io.askwire.app.settings.Settings;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Set;
import java.util.regex.Pattern;

/** A signed-in person's write needs the form's CSRF token, and must keep to the rate limit. */
@Singleton
class WriteGuard {
  /** These store nothing. */
  private static final Pattern UNMETERED = Pattern.compile("/sign-out|/preview");

  private static final Set<HttpMethod> READS =
      Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

  private final RateLimits limits;
  private final Rebuffs rebuffs;
  private final boolean open;

  WriteGuard(RateLimits limits, Rebuffs rebuffs, Settings settings) {
    this.limits = limits;
    this.rebuffs = rebuffs;
    this.open = settings.isOpen();
  }

  void install(@Observes Router router) {
    router.route().order(Gate.AFTER_BODY).handler(this::check);
  }

  private void check(RoutingContext context) {
    Visit visit = Visit.of(context);
    if (visit.person().isEmpty()
        || READS.contains(context.request().method())
        || Guard.isPublic(context)) {
      context.next();
    } else if (visit.isByCookie() && !carries(context, visit.csrfToken())) {
      rebuffs.forged(context);
    } else if (open || UNMETERED.matcher(context.normalizedPath()).matches()) {
      context.next();
    } else {
      meter(context, visit.person().get().email());
    }
  }

  private void meter(RoutingContext context, String email) {
    scopeIdempotencyKey(context, email);
    rebuffs
        .offLoop(context, () -> limits.take(limits.writes, email))
        .onSuccess(
            allowed -> {
              if (allowed) {
                context.next();
              } else {
                rebuffs.tooFast(context, limits.writes);
              }
            });
  }

  /** Two people may choose the same key. A malformed one is left for the resource to refuse. */
  private static void scopeIdempotencyKey(RoutingContext context, String email) {
    String key = context.request().getHeader(IdempotencyKey.HEADER);
    if (key != null && IdempotencyKey.isWellFormed(key)) {
      context.request().headers().set(IdempotencyKey.HEADER, Secret.digest(email + " " + key));
    }
  }

  private static boolean carries(RoutingContext context, String csrfToken) {
    String given = context.request().getHeader("X-CSRF-Token");
    if (given == null && context.request().isExpectMultipart()) {
      given = context.request().getFormAttribute("csrf");
    }
    return given != null && MessageDigest.isEqual(csrfToken.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
