package io.askwire.app.person;

import io.askwire.app.http.UnsentForm;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

/**
 * What a request's credentials came to.
 *
 * @param csrfToken what this browser's forms must carry; empty without a session
 */
public record Visit(Optional<Person> person, String csrfToken) {
  public static final Visit STRANGER = new Visit(Optional.empty(), "");

  public static final String SIGNED_OUT = "You are signed out.";
  private static final String KEY = Visit.class.getName();

  public static Visit of(RoutingContext context) {
    return context.get(KEY, STRANGER);
  }

  /** A browser sends its cookie unasked, which it never does with an API token. */
  public boolean isByCookie() {
    return !csrfToken.isEmpty();
  }

  public void attachTo(RoutingContext context) {
    context.put(KEY, this);
    if (isByCookie()) {
      context.put(UnsentForm.CSRF, csrfToken);
    }
  }
}
