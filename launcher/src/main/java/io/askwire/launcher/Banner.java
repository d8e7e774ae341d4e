package io.askwire.launcher;

import io.askwire.launcher.inbox.Inbox;
import io.askwire.launcher.postgres.Postgres;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What {@code up} prints when all is ready. */
final class Banner {
  private Banner() {}

  static String text(Settings settings, @Nullable Postgres postgres, @Nullable Inbox inbox) {
    var app = settings.app();
    var places = new StringJoiner("\n");
    places.add("  Site      " + app.link(""));
    places.add("  API       " + app.link("/question"));
    places.add("  API docs  " + app.link("/q/swagger-ui"));
    if (inbox != null) {
      places.add("  Inbox     " + settings.inbox().link("") + holds(settings));
    }
    places.add("  Console   " + settings.router().link(""));
    if (postgres != null) {
      places.add("  Database  " + postgres.psqlCommand());
    }
    return """

        Askwire is ready. Ctrl-C stops it.

        %s

        %s"""
        .formatted(places, settings.isOpen() ? askOpenly(app) : askSignedIn(app));
  }

  private static String holds(Settings settings) {
    if (!settings.needsMailServer()) {
      return " (X posts only, until a restart)";
    }
    return settings.needsX()
        ? " (mail and X posts, until a restart)"
        : " (mail only, until a restart)";
  }

  private static String askOpenly(Address app) {
    return """
        Ask a question:

          curl %s -H 'Content-Type: application/json' \\
            -d '{"email": "ada@example.com", "text": "Why is the sky blue?"}'
        """
        .formatted(app.link("/question"));
  }

  private static String askSignedIn(Address app) {
    return """
        Sign in and ask a question at %s, or make a token at %s:

          curl %s -H "Authorization: Bearer $TOKEN" \\
            -H 'Content-Type: application/json' -d '{"text": "Why is the sky blue?"}'
        """
        .formatted(app.link("/ask"), app.link("/account"), app.link("/question"));
  }
}
