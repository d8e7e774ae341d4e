package io.askwire.router.relay;

import static java.util.Objects.requireNonNull;

import io.askwire.router.support.StartupFault;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What {@code --tables} names: whole names, and patterns with {@code *}. Letter case makes no
 * difference.
 */
record TablePatterns(List<String> named, List<String> patterns) {
  static TablePatterns of(List<String> given) {
    Map<Boolean, List<String>> parts =
        unquoted("--tables", given).stream()
            .map(name -> name.contains(".") ? name : "public." + name)
            .collect(Collectors.partitioningBy(name -> name.contains("*")));
    return new TablePatterns(requireNonNull(parts.get(false)), requireNonNull(parts.get(true)));
  }

  /** Takes names as SQL writes them too. One of Debezium's regular expressions would match none. */
  static List<String> unquoted(String option, List<String> given) {
    if (given.stream().anyMatch(name -> name.matches(".*[\\\\|].*"))) {
      throw new StartupFault(
          option + " takes names and patterns with *, such as 'public.*', not regular expressions");
    }
    return given.stream()
        .map(name -> name.replace("\"", "").strip())
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /**
   * A regular expression that Java and PostgreSQL read alike. No name matches that of an empty
   * list.
   */
  static String regex(List<String> globs) {
    return globs.stream()
        .map(glob -> literal(glob).replace("\\*", ".*"))
        .collect(Collectors.joining("|", "^(", ")$"));
  }

  /** Debezium splits its lists at every comma, escaped or not, so that goes by its number. */
  static String literal(String name) {
    return name.replaceAll("[\\p{Punct}&&[^_,]]", "\\\\$0").replace(",", "\\u002c");
  }
}
