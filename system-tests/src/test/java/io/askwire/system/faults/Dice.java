package io.askwire.system.faults;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One thread's seeded choices. */
record Dice(SplittableRandom random) {
  static final long SEED = Long.getLong("seed", 1);

  /** Few enough that people often answer their own questions. */
  static final List<String> PEOPLE =
      IntStream.range(0, 12).mapToObj(n -> "person" + n + "@example.com").toList();

  Dice() {
    this(new SplittableRandom(SEED));
  }

  /** Dice for another thread. */
  Dice split() {
    return new Dice(random.split());
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  Duration millis(int least, int most) {
    return Duration.ofMillis(random.nextInt(least, most + 1));
  }

  String email() {
    return oneOf(PEOPLE);
  }

  /** As a PostgreSQL array. Most questions have none. */
  String tags() {
    return oneIn(4)
        ? "{%s,%s}".formatted(oneOf(Subscriptions.TAGS), oneOf(Subscriptions.TAGS))
        : "{}";
  }

  /** No two are alike, so a message shows which version of a post it came from. */
  String text() {
    return "Text " + Long.toHexString(random.nextLong());
  }
}
