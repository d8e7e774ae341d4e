package io.askwire.app.settings;

import java.util.Map;
import java.util.Optional;

/** Environment variables, of which a blank one counts as missing. */
record Environment(Map<String, String> variables) {
  Optional<String> get(String name) {
    return verbatim(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  Optional<String> verbatim(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  boolean is(String name, String value) {
    return get(name).filter(value::equalsIgnoreCase).isPresent();
  }
}
