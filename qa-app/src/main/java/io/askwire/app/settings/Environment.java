package io.askwire.app.settings;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Environment variables, of which a blank one counts as missing. */
record Environment(Map<String, String> variables) {
  Optional<String> get(String name) {
    return verbatim(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  Optional<String> verbatim(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  /** The items of a list in lower case. People part them by commas, semicolons or spaces. */
  Set<String> list(String name, String itemPattern, String advice) {
    Set<String> items = new HashSet<>();
    for (String given : get(name).orElse("").toLowerCase(Locale.ROOT).split("[,;\\s]+", -1)) {
      String item = given.replaceFirst("^@", "");
      if (item.matches(itemPattern)) {
        items.add(item);
      } else if (!given.isEmpty()) {
        throw new CannotStart("Set %s to %s, not '%s'.".formatted(name, advice, given));
      }
    }
    return Set.copyOf(items);
  }

  boolean is(String name, String value) {
    return get(name).filter(value::equalsIgnoreCase).isPresent();
  }
}
