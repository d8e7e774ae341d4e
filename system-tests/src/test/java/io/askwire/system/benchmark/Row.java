package io.askwire.system.benchmark;

import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A line of the report. */
record Row(String work, Ratio ratio, Target target) {
  /** How many times better Askwire is than the peer. */
  enum Ratio {
    /** More is better, and the better of the peer's two figures counts. */
    RATE,
    /** Less is better, and the better of the peer's two figures counts. */
    COST,
    /** Less is better, and the peer's default counts. */
    COST_AGAINST_DEFAULT
  }

  /** A figure that was not measured is NaN. */
  record Result(double ours, double ratio, double shareOfCeiling) {}

  /** It is met when the margin is 1 or more. */
  record Target(String text, ToDoubleFunction<Result> margin) {
    static final Target NONE = new Target("", result -> Double.NaN);

    static Target times(int times) {
      return new Target(times + "×", result -> result.ratio() / times);
    }

    static Target atMost(int limit) {
      return new Target("≤ " + limit, result -> limit / result.ours());
    }

    static Target percentOfCeiling(int percent) {
      return new Target(
          percent + "% of the ceiling", result -> 100 * result.shareOfCeiling() / percent);
    }

    Target and(Target other) {
      return new Target(
          text + " and " + other.text,
          result -> Math.min(margin.applyAsDouble(result), other.margin.applyAsDouble(result)));
    }
  }

  static Row rate(String work, Target target) {
    return new Row(work, Ratio.RATE, target);
  }

  static Row cost(String work, Target target) {
    return new Row(work, Ratio.COST, target);
  }

  Result judge(Map<Side, Figure> figures) {
    double ours = medians(figures, Side.ASKWIRE).findAny().orElse(Double.NaN);
    double times =
        switch (ratio) {
          case RATE -> ours / medians(figures, Side.DEFAULT, Side.TUNED).max().orElse(Double.NaN);
          case COST -> medians(figures, Side.DEFAULT, Side.TUNED).min().orElse(Double.NaN) / ours;
          case COST_AGAINST_DEFAULT ->
              medians(figures, Side.DEFAULT).findAny().orElse(Double.NaN) / ours;
        };
    return new Result(ours, times, ours / medians(figures, Side.BARE).findAny().orElse(Double.NaN));
  }

  private static DoubleStream medians(Map<Side, Figure> figures, Side... sides) {
    return Stream.of(sides)
        .filter(figures::containsKey)
        .map(figures::get)
        .mapToDouble(Figure::median);
  }
}
