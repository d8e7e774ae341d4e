package io.askwire.system.faults;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The fault suite at length, on demand. It takes {@code -Dseed}, {@code -Dfaults} and {@code
 * -Devents}; docs/guarantees.md has the command.
 */
class LongFaultRun {
  private final int faults = Integer.getInteger("faults", 200);
  private final long events = Long.getLong("events", 100_000);
  private final Dice dice = new Dice();
  private final long start = System.nanoTime();

  private Report total = Report.EMPTY;
  private int roundsLeft;

  @Test
  void nothingIsLost() throws Exception {
    List<List<Fault>> onUp = Plan.forUp(Math.max(2, faults / 50));
    List<List<Fault>> onPrograms = Plan.forSeparatePrograms(faults - onUp.size(), dice);
    roundsLeft = onUp.size() + onPrograms.size();
    try {
      try (var askwire = new UnderUp()) {
        run(askwire, onUp);
      }
      try (var askwire = new SeparatePrograms()) {
        run(askwire, onPrograms);
      }
    } finally {
      System.out.printf("%nSeed %d, %d s%n%s%n", Dice.SEED, seconds(), total);
    }
    total.assertSound();
  }

  private void run(Installation askwire, List<List<Fault>> rounds) throws Exception {
    var trial = new Trial(askwire, dice.split());
    for (List<Fault> faultsOfRound : rounds) {
      Report round = trial.round(faultsOfRound, (events - total.changes()) / roundsLeft--);
      total = total.plus(round);
      System.out.printf("%4d s, %2d rounds left: %s%n", seconds(), roundsLeft, round.summary());
      round.findings().stream().limit(10).forEach(System.out::println);
    }
  }

  private long seconds() {
    return Duration.ofNanos(System.nanoTime() - start).toSeconds();
  }
}
