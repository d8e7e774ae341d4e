package io.askwire.system.size;

import static io.askwire.system.harness.Patience.await;

import io.askwire.system.harness.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.StringJoiner;
import java.util.function.LongSupplier;

/** Follows a router's work to its end. Even rates in its tenths show that time grows as it does. */
record Pace(Program router, String unit, long total, LongSupplier done) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** The tenths begin with the first sign of progress. */
  void report(String label) throws IOException {
    long start = System.nanoTime();
    Mark first = reach(1);
    Mark last = first;
    var tenths = new StringJoiner(" ");
    for (int tenth = 1; tenth <= 10; tenth++) {
      Mark next = reach(total * tenth / 10);
      tenths.add(next.count() > last.count() ? "%.0f".formatted(next.rateSince(last)) : "-");
      last = next;
    }
    System.out.printf(
        "%s: %d %s in %.1f s, the first after %.1f s, then %.0f a second; peak resident %d MB%n"
            + "  a second, in each tenth: %s%n",
        label,
        total,
        unit,
        (last.nanos() - start) / 1e9,
        (first.nanos() - start) / 1e9,
        last.rateSince(first),
        router.peakResidentMegabytes(),
        tenths);
  }

  Mark reach(long count) {
    long reached =
        await(count + " " + unit)
            .atMost(PATIENCE)
            .pollInterval(Duration.ofMillis(20))
            .failFast("the router has ended", () -> !router.isAlive())
            .until(done::getAsLong, now -> now >= count);
    return new Mark(reached, System.nanoTime());
  }

  record Mark(long count, long nanos) {
    double rateSince(Mark earlier) {
      return (count - earlier.count) * 1e9 / (nanos - earlier.nanos);
    }
  }
}
