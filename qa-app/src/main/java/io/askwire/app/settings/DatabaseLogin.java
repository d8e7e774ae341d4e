package io.askwire.app.settings;

import java.util.Optional;
import java.util.regex.Pattern;

/** Where PostgreSQL is. The user and the password may instead be parameters of the URL. */
public record DatabaseLogin(String url, Optional<String> user, Optional<String> password) {
  private static final String SERVER = "([\\w.-]+|\\[[\\w:.]+])(:[1-9]\\d{0,4})?";
  private static final Pattern JDBC_URL =
      Pattern.compile("jdbc:postgresql://%1$s(,%1$s)*/[^/?]*(\\?.*)?".formatted(SERVER));

  static DatabaseLogin from(Environment environment) {
    String url =
        environment
            .get("ASKWIRE_DB_URL")
            .filter(given -> JDBC_URL.matcher(given).matches())
            .orElseThrow(
                () ->
                    new CannotStart(
                        "Set ASKWIRE_DB_URL to a JDBC URL such as jdbc:postgresql://localhost:5432/askwire,"
                            + " with the login in ASKWIRE_DB_USER and ASKWIRE_DB_PASSWORD."));
    return new DatabaseLogin(
        url, environment.get("ASKWIRE_DB_USER"), environment.verbatim("ASKWIRE_DB_PASSWORD"));
  }

  /** Leaves out whatever may hold a password. */
  @Override
  public String toString() {
    return url.replaceFirst("\\?.*", "");
  }
}
