package io.askwire.app.settings;

import java.util.Locale;
import java.util.Set;

/**
 * Who may come in, and how.
 *
 * @param domains in lower case, as are the admins' addresses
 */
public record Access(Mode mode, Set<String> domains, Set<String> admins, int writesPerMinute) {
  private static final String DOMAINS = "ASKWIRE_ALLOWED_DOMAINS";
  private static final String DOMAIN = "[a-z0-9-]+(\\.[a-z0-9-]+)*";
  private static final String ANY = "*";

  /** The values of {@code ASKWIRE_AUTH}. */
  public enum Mode {
    OPEN,
    MAIL,
    OIDC
  }

  static Access from(Environment environment) {
    Mode mode = mode(environment.get("ASKWIRE_AUTH").orElse("mail"));
    Set<String> domains =
        environment.list(DOMAINS, DOMAIN + "|\\*", "domains, such as example.com,example.org");
    if (mode == Mode.MAIL && domains.contains(ANY)) {
      throw new CannotStart(
          DOMAINS + "=* would let anyone have mail sent to anyone: list your own domains.");
    }
    return new Access(
        mode,
        domains,
        environment.list(
            "ASKWIRE_ADMINS", "[^@<>]+@" + DOMAIN, "addresses, such as ann@example.com"),
        writesPerMinute(environment.get("ASKWIRE_WRITES_PER_MINUTE").orElse("60")));
  }

  /** Takes an address in lower case. A subdomain is a domain of its own. */
  public boolean admits(String email) {
    String domain = email.substring(email.lastIndexOf('@') + 1);
    return mode == Mode.OPEN
        || ((domains.contains(domain) || domains.contains(ANY)) && !domain.endsWith(".invalid"));
  }

  private static Mode mode(String text) {
    try {
      return Mode.valueOf(text.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException unknown) {
      throw new CannotStart("Set ASKWIRE_AUTH to mail, oidc or open, not '%s'.".formatted(text));
    }
  }

  private static int writesPerMinute(String text) {
    if (!text.matches("[1-9]\\d{0,6}")) {
      throw new CannotStart(
          "Set ASKWIRE_WRITES_PER_MINUTE to a number from 1 to 9999999, not '%s'.".formatted(text));
    }
    return Integer.parseInt(text);
  }
}
