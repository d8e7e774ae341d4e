package io.askwire.app.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.app.http.Gate;
import io.askwire.app.person.Visit;
import io.askwire.app.post.IdempotencyKey;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Every request passes here. A path needs sign-in unless this class says otherwise. */
@Singleton
class Guard {
  private static final Pattern IMPERSONAL =
      Pattern.compile("/(static|q/health|q/metrics)(/[^;]*)?");
  private static final Pattern PUBLIC = Pattern.compile("/(sign-in|unsubscribe)(/[^;]*)?");

  /** These store nothing. */
  private static final Pattern UNMETERED = Pattern.compile("/sign-out|/preview");

  private static final Set<HttpMethod> READS =
      Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);
  private static final String BEARER = "Bearer ";

  private final Credentials credentials;
  private final Sessions sessions;
  private final RateLimits limits;
  private final Rebuffs rebuffs;
  private final boolean open;

  Guard(
      Credentials credentials,
      Sessions sessions,
      RateLimits limits,
      Rebuffs rebuffs,
      Settings settings) {
    this.credentials = credentials;
    this.sessions = sessions;
    this.limits = limits;
    this.rebuffs = rebuffs;
    this.open = settings.isOpen();
  }

  void install(@Observes Router router) {
    router.route().order(Gate.BEFORE_BODY).handler(this::identify);
    router.route().order(Gate.AFTER_BODY).handler(this::checkWrite);
  }

  private void identify(RoutingContext context) {
    if (IMPERSONAL.matcher(context.normalizedPath()).matches()) {
      context.next();
      return;
    }
    Optional<Secret> token = tokenIn(context);
    Optional<Secret> session = sessions.presentedIn(context);
    if (token.isPresent()) {
      offLoop(
          context,
          () -> new Visit(credentials.holder(Kind.TOKEN, token.get()), ""),
          visit -> admit(context, visit, /* strangersToo= */ false));
    } else if (session.isPresent()) {
      offLoop(context, () -> resume(session.get()), visit -> admit(context, visit, open));
    } else {
      admit(context, Visit.STRANGER, open);
    }
  }

  private Visit resume(Secret session) {
    return credentials
        .holder(Kind.SESSION, session)
        .map(person -> new Visit(Optional.of(person), session.csrfToken()))
        .orElse(Visit.STRANGER);
  }

  private void admit(RoutingContext context, Visit visit, boolean strangersToo) {
    if (visit.person().isPresent() || !open) {
      context.addHeadersEndHandler(
          end -> {
            if (!context.response().headers().contains("Cache-Control")) {
              context.response().putHeader("Cache-Control", "private, no-cache");
            }
          });
    }
    if (visit.person().isPresent() || strangersToo || isPublic(context)) {
      visit.attachTo(context);
      context.next();
    } else {
      rebuffs.signInFirst(context);
    }
  }

  private void checkWrite(RoutingContext context) {
    Visit visit = Visit.of(context);
    if (visit.person().isEmpty()
        || READS.contains(context.request().method())
        || isPublic(context)) {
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
    offLoop(
        context,
        () -> limits.take(limits.writes, email),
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
    if (key != null && key.matches("[ -~]{1,255}")) {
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

  private static Optional<Secret> tokenIn(RoutingContext context) {
    return Optional.ofNullable(context.request().getHeader("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> new Secret(header.substring(BEARER.length()).strip()));
  }

  private static boolean isPublic(RoutingContext context) {
    return PUBLIC.matcher(context.normalizedPath()).matches();
  }

  private <T> void offLoop(RoutingContext context, Callable<T> query, Consumer<T> then) {
    context
        .vertx()
        .executeBlocking(query, false)
        .onSuccess(then::accept)
        .onFailure(failure -> rebuffs.failed(context, failure));
  }
}
