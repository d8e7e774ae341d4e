package io.askwire.system.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** The values of several runs, in the order in which they were measured. */
record Figure(List<Double> values) {
  interface Run {
    /** Does that many units of work, and returns what it measured. */
    double of(int size) throws Exception;
  }

  static Figure of(double value) {
    return new Figure(List.of(value));
  }

  /** One warm-up, and then the timed runs. */
  static Figure measure(int size, Run run) throws Exception {
    if (Options.WARM_UP > 0) {
      run.of(Options.WARM_UP * size);
    }
    return repeat(() -> run.of(size));
  }

  static Figure repeat(Callable<Double> run) throws Exception {
    List<Double> values = new ArrayList<>();
    while (values.size() < Options.RUNS) {
      values.add(run.call());
    }
    return new Figure(values);
  }

  double median() {
    return quantile(0.5);
  }

  /** Interpolates between the two nearest values. */
  double quantile(double share) {
    List<Double> sorted = values.stream().sorted().toList();
    double place = share * (sorted.size() - 1);
    double below = sorted.get((int) place);
    return below + (place % 1) * (sorted.get((int) Math.ceil(place)) - below);
  }

  /** Such as {@code 1,450 (1,390–1,510)}. */
  @Override
  public String toString() {
    return values.size() == 1
        ? format(median())
        : "%s (%s–%s)".formatted(format(median()), format(quantile(0)), format(quantile(1)));
  }

  static String format(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }
}
