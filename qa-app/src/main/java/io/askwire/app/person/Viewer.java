package io.askwire.app.person;

import io.askwire.app.http.Refusal;
import io.askwire.app.post.Fields;
import io.askwire.app.settings.Settings;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whoever makes the current request. Templates know it as {@code inject:viewer}. */
@Named
@RequestScoped
public class Viewer {
  private final Visit visit;
  private final boolean open;
  private final Set<String> admins;

  /** Under {@code open} the API takes anyone's word. Pages go by who has signed in. */
  private final boolean takesAnyonesWord;

  Viewer(RoutingContext context, Settings settings) {
    visit = Visit.of(context);
    open = settings.isOpen();
    admins = settings.access().admins();
    takesAnyonesWord = open && context.normalizedPath().startsWith("/question");
  }

  /** Under {@code open}, this is whoever the browser said it was on the sign-in page. */
  public Optional<Person> person() {
    return visit.person();
  }

  /** Whose post, vote, follow or mute this is. Only {@code open} heeds the claimed address. */
  public String actor(@Nullable String claimedEmail) {
    if (open && claimedEmail != null) {
      return Fields.email(claimedEmail);
    }
    return person().map(Person::email).orElseThrow(() -> Refusal.invalid("email", "is missing"));
  }

  /** As {@link #actor}, but empty for a request that names nobody. */
  public String actorIfKnown(@Nullable String claimedEmail) {
    return (open && claimedEmail != null) || person().isPresent() ? actor(claimedEmail) : "";
  }

  public boolean mayChange(String authorEmail) {
    return takesAnyonesWord || is(authorEmail) || isAdmin();
  }

  public boolean isAdmin() {
    return isAdmin(actorIfKnown(null));
  }

  public boolean isAdmin(String email) {
    return admins.contains(email);
  }

  public void requireMayChange(String authorEmail) {
    if (!mayChange(authorEmail)) {
      throw Refusal.of(403, "Only its author or an admin may change a post.");
    }
  }

  /** For the API. Pages never show another person's address. */
  public boolean maySeeAddress(String email) {
    return open || is(email);
  }

  public boolean isOpen() {
    return open;
  }

  /** The value for a form's field {@code csrf}, or for the header {@code X-CSRF-Token}. */
  public String csrfToken() {
    return visit.csrfToken();
  }

  /** Plain SQL may have stored the address in any case. */
  public boolean is(String email) {
    return person().filter(person -> person.email().equalsIgnoreCase(email)).isPresent();
  }
}
