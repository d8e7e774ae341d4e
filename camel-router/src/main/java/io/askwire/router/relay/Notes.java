package io.askwire.router.relay;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the relay leaves out or sends in part. Each note is logged once, and stays on the console.
 */
final class Notes {
  private static final Logger log = LoggerFactory.getLogger(Notes.class);

  private final Set<String> aboutRows = new LinkedHashSet<>();
  private List<String> aboutTables = List.of();

  synchronized void aboutTables(List<String> current) {
    Set<String> known = Set.copyOf(aboutTables);
    current.stream().filter(note -> !known.contains(note)).forEach(note -> log.warn("{}", note));
    aboutTables = current;
  }

  synchronized void aboutRows(String note) {
    if (aboutRows.add(note)) {
      log.warn("{}", note);
    }
  }

  synchronized List<String> all() {
    return Stream.concat(aboutTables.stream(), aboutRows.stream()).toList();
  }
}
