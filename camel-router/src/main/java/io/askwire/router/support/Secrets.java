package io.askwire.router.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes passwords and tokens out of text that is logged, stored or shown. Libraries quote URLs
 * freely.
 */
public final class Secrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(PASS|SECRET|TOKEN|KEY|AUTHORIZATION|JAAS).*");
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^/:@\\s]*:([^/\\s]+)@");
  private static final Pattern PARAMETER =
      Pattern.compile("(?i)(?:password|secret|token|key|sig)=([^&\\s]+)");

  /** A chat service's webhook has its secret in the path. */
  private static final Pattern URL_PATH = Pattern.compile("(?i)^https?://[^/]+/([^?]{12,})");

  private static final Secrets OF_THIS_PROCESS = new Secrets(System.getenv());

  private final List<Pattern> patterns =
      new CopyOnWriteArrayList<>(List.of(URL_PASSWORD, PARAMETER));

  Secrets(Map<String, String> environment) {
    learn(environment);
  }

  /** For settings that come from the command line. */
  public static void alsoHide(Map<String, String> settings) {
    OF_THIS_PROCESS.learn(settings);
  }

  private void learn(Map<String, String> environment) {
    environment.entrySet().stream()
        .flatMap(setting -> secretsIn(setting.getKey(), setting.getValue().strip()))
        .filter(secret -> !secret.isEmpty())
        .flatMap(
            secret ->
                Stream.of(secret, URLEncoder.encode(secret, UTF_8), Text.percentDecoded(secret)))
        .distinct()
        .sorted(Comparator.comparing(String::length).reversed())
        .forEach(secret -> patterns.add(patterns.size() - 2, finding(secret)));
  }

  public static String hide(String text) {
    return OF_THIS_PROCESS.hideIn(text);
  }

  /** Covers what libraries log too. */
  public static void hideInLog() {
    System.setErr(
        new PrintStream(System.err, true, UTF_8) {
          @Override
          public void print(String text) {
            super.print(hide(String.valueOf(text)));
          }

          @Override
          public void println(Object line) {
            println(String.valueOf(line));
          }
        });
  }

  String hideIn(String text) {
    String hidden = text;
    for (Pattern pattern : patterns) {
      hidden = pattern.matcher(hidden).replaceAll(match -> Matcher.quoteReplacement(masked(match)));
    }
    return hidden;
  }

  /**
   * A short one counts as a whole word only: a password such as "local" must not mangle
   * "localhost".
   */
  private static Pattern finding(String secret) {
    String literal = "(" + Pattern.quote(secret) + ")";
    return Pattern.compile(secret.length() < 10 ? "(?<!\\w)" + literal + "(?!\\w)" : literal);
  }

  private static String masked(MatchResult match) {
    return match.group().substring(0, match.start(1) - match.start())
        + "***"
        + match.group().substring(match.end(1) - match.start());
  }

  private static Stream<String> secretsIn(String name, String value) {
    if (SECRET_NAME.matcher(name).matches()) {
      // Shorter ones are flags such as 1 and off, which would hide half of every message.
      return value.length() > 3 ? Stream.of(value) : Stream.empty();
    }
    Stream<Pattern> parts =
        name.equals("ASKWIRE_PUBLIC_URL")
            ? Stream.empty()
            : Stream.of(URL_PASSWORD, PARAMETER, URL_PATH);
    return parts.flatMap(part -> part.matcher(value).results()).map(match -> match.group(1));
  }
}
