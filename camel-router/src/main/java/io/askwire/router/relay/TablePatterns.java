package io.askwire.router.relay;

import static java.util.Objects.requireNonNull;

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
        given.stream()
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .map(name -> name.contains(".") ? name : "public." + name)
            .collect(Collectors.partitioningBy(name -> name.contains("*")));
    return new TablePatterns(requireNonNull(parts.get(false)), requireNonNull(parts.get(true)));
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

  static String literal(String name) {
    return name.replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0");
  }
}
