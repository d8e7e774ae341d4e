package io.askwire.system.faults;

import io.askwire.system.faults.Finding.Flaw;
import java.util.List;
import java.util.stream.Stream;

/**
 * How one channel fared: the messages due, those withheld since their post was deleted, the repeats
 * under the same id, and how many may be.
 */
record Tally(long due, long withheld, long repeats, long bound, List<Finding> findings) {
  Tally plus(Tally other) {
    return new Tally(
        due + other.due,
        withheld + other.withheld,
        repeats + other.repeats,
        bound + other.bound,
        Stream.concat(findings.stream(), other.findings.stream()).toList());
  }

  long count(Flaw flaw) {
    return findings.stream().filter(finding -> finding.flaw() == flaw).count();
  }
}
