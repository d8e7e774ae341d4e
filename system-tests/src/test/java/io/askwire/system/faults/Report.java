package io.askwire.system.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.faults.Finding.Flaw;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The figures of one round, or of many. */
record Report(
    Map<Fault, Long> faults,
    Map<String, Long> changesByWriter,
    Map<String, Long> changesByType,
    Map<Channel, Tally> tallies) {

  static final Report EMPTY = new Report(Map.of(), Map.of(), Map.of(), Map.of());

  static Report of(List<Fault> faults, List<Change> changes, Map<Channel, Tally> tallies) {
    return new Report(
        count(faults, fault -> fault),
        count(changes, Change::writer),
        count(changes, Change::type),
        tallies);
  }

  Report plus(Report other) {
    var sums = new TreeMap<>(tallies);
    other.tallies.forEach((channel, tally) -> sums.merge(channel, tally, Tally::plus));
    return new Report(
        add(faults, other.faults),
        add(changesByWriter, other.changesByWriter),
        add(changesByType, other.changesByType),
        sums);
  }

  List<Finding> findings() {
    return tallies.values().stream().flatMap(tally -> tally.findings().stream()).toList();
  }

  Report assertSound() {
    assertThat(findings()).as("seed %d%n%s%n", Dice.SEED, this).isEmpty();
    return this;
  }

  long changes() {
    return sum(changesByType);
  }

  /** One line, to follow a long run by. */
  String summary() {
    return "%d changes, repeats %s, %d findings, after %s"
        .formatted(
            changes(),
            tallies.values().stream().map(tally -> tally.repeats() + "/" + tally.bound()).toList(),
            findings().size(),
            faults);
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    list(text, "Faults", faults);
    list(text, "Events (committed row changes), by writer", changesByWriter);
    list(text, "Events, by type", changesByType);
    text.append("%-37s".formatted("Messages"));
    tallies.keySet().forEach(channel -> text.append("%10s".formatted(channel)));
    row(text, "due", Tally::due);
    row(text, "withheld, since deleted", Tally::withheld);
    for (Flaw flaw : Flaw.values()) {
      row(text, words(flaw), tally -> tally.count(flaw));
    }
    row(text, "repeated under the same id", Tally::repeats);
    row(text, "bound on those", Tally::bound);
    return text.toString();
  }

  private void row(StringBuilder text, String name, ToLongFunction<Tally> figure) {
    text.append("%n  %-35s".formatted(name));
    tallies.values().forEach(tally -> text.append("%,10d".formatted(figure.applyAsLong(tally))));
  }

  private static void list(StringBuilder text, String title, Map<?, Long> counts) {
    text.append("%s: %,d%n".formatted(title, sum(counts)));
    counts.forEach((what, count) -> text.append("  %-35s%,10d%n".formatted(words(what), count)));
  }

  private static String words(Object name) {
    return name.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static long sum(Map<?, Long> counts) {
    return counts.values().stream().mapToLong(count -> count).sum();
  }

  private static <T, K> Map<K, Long> count(List<T> items, Function<T, K> key) {
    return items.stream().collect(groupingBy(key, TreeMap::new, counting()));
  }

  private static <K> Map<K, Long> add(Map<K, Long> some, Map<K, Long> more) {
    var sums = new TreeMap<>(some);
    more.forEach((key, count) -> sums.merge(key, count, Long::sum));
    return sums;
  }
}
