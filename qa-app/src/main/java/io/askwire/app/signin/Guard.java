package io.askwire.app.signin;

import io.askwire.app.http.Gate;
import io.askwire.app.person.Visit;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.regex.Pattern;

/** Every request passes here. A path needs sign-in unless this class says otherwise. */
@Singleton
class Guard {
  private static final Pattern IMPERSONAL =
      Pattern.compile("/(static|q/health|q/metrics)(/[^;]*)?");
  private static final Pattern PUBLIC = Pattern.compile("/(sign-in|unsubscribe)(/[^;]*)?");

  private static final String BEARER = "Bearer ";

  private final Credentials credentials;
  private final Sessions sessions;
  private final Rebuffs rebuffs;
  private final boolean open;

  Guard(Credentials credentials, Sessions sessions, Rebuffs rebuffs, Settings settings) {

    this.credentials = credentials;
    this.sessions = sessions;
    this.rebuffs = rebuffs;
    this.open = settings.isOpen();
  }

  void install(@Observes Router router) {
    router.route().order(Gate.BEFORE_BODY).handler(this::identify);
  }

  private void identify(RoutingContext context) {
    if (IMPERSONAL.matcher(context.normalizedPath()).matches()) {
      context.next();
      return;
    }
    Optional<Secret> token = tokenIn(context);
    Optional<Secret> session = sessions.presentedIn(context);
    if (token.isPresent()) {
      rebuffs
          .offLoop(context, () -> new Visit(credentials.holder(Kind.TOKEN, token.get()), ""))
          .onSuccess(visit -> admit(context, visit, /* strangersToo= */ false));
    } else if (session.isPresent()) {
      rebuffs
          .offLoop(context, () -> resume(session.get()))
          .onSuccess(visit -> admit(context, visit, open));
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

  private static Optional<Secret> tokenIn(RoutingContext context) {
    return Optional.ofNullable(context.request().getHeader("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> new Secret(header.substring(BEARER.length()).strip()));
  }

  static boolean isPublic(RoutingContext context) {
    return PUBLIC.matcher(context.normalizedPath()).matches();
  }
}
