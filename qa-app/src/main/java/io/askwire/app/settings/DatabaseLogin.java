package io.askwire.app.settings;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.postgresql.ds.PGSimpleDataSource;

/** Where PostgreSQL is. The user and the password may instead be parameters of the URL. */
public record DatabaseLogin(String url, Optional<String> user, Optional<String> password) {

  private static final int LOGIN_SECONDS = 5;

  public static DatabaseLogin fromEnvironment() {
    return from(new Environment(System.getenv()));
  }

  static DatabaseLogin from(Environment environment) {
    String url =
        environment
            .get("ASKWIRE_DB_URL")
            .filter(DatabaseLogin::isJdbcUrl)
            .orElseThrow(
                () ->
                    new CannotStart(
                        "Set ASKWIRE_DB_URL to a JDBC URL such as jdbc:postgresql://localhost:5432/askwire,"
                            + " with the login in ASKWIRE_DB_USER and ASKWIRE_DB_PASSWORD."));
    return new DatabaseLogin(
        url, environment.get("ASKWIRE_DB_USER"), environment.verbatim("ASKWIRE_DB_PASSWORD"));
  }

  private static boolean isJdbcUrl(String url) {
    try {
      new PGSimpleDataSource().setUrl(url);
    } catch (IllegalArgumentException malformed) {
      return false;
    }
    // The driver takes a login before the host for part of its name.
    return url.matches("jdbc:postgresql://[^/@?]+/.*");
  }

  /**
   * Leads to whichever of the URL's hosts is the primary. Percent-encoding also keeps Quarkus from
   * expanding a "${" in the password.
   */
  public String urlWithLogin() {
    return url
        + (url.contains("?") ? "&" : "?")
        + "targetServerType=primary"
        + parameter("user", user)
        + parameter("password", password);
  }

  /** For work that takes long, outside the pool and its short timeouts. */
  public PGSimpleDataSource unpooled() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setLoginTimeout(LOGIN_SECONDS);
    source.setUrl(urlWithLogin());
    return source;
  }

  private static String parameter(String name, Optional<String> value) {
    return value
        .map(text -> "&" + name + "=" + URLEncoder.encode(text, StandardCharsets.UTF_8))
        .orElse("");
  }

  /** Leaves out whatever may hold a password. */
  @Override
  public String toString() {
    return url.replaceFirst("\\?.*", "");
  }
}
