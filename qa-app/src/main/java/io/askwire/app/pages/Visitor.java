package io.askwire.app.pages;

import io.askwire.app.following.Choices;
import io.askwire.app.following.Subscriptions;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.person.Visit;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;

/** The person at the browser, who under {@code open} may not have said who they are. */
@Singleton
class Visitor {
  private final Viewer viewer;
  private final Subscriptions subscriptions;

  Visitor(Viewer viewer, Subscriptions subscriptions) {
    this.viewer = viewer;
    this.subscriptions = subscriptions;
  }

  Choices choices() {
    return viewer.person().map(me -> subscriptions.of(me.email())).orElse(Choices.NONE);
  }

  /** For a form with text in it, which a redirect would lose. */
  void requireSignedIn() {
    if (viewer.person().isEmpty()) {
      throw Refusal.of(401, Visit.SIGNED_OUT);
    }
  }

  /** Hands the visitor's address to the action, or has them sign in and return to {@code back}. */
  Response signedIn(String back, Function<String, Response> action) {
    return viewer
        .person()
        .map(me -> action.apply(me.email()))
        .orElseGet(() -> Html.goTo("/sign-in?next=" + Formats.inUrl(back)));
  }
}
