package io.askwire.system.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Collects the figures, and writes them as a Markdown table. */
final class Report {
  private static final String HEAD =
      """
      Median (lowest–highest) of %d runs; rows of %d bytes; %d cores; Java %s.

      | Work | Askwire | Peer, default | Peer, tuned | Ratio | Target | Verdict | Ceiling | Share |
      |---|--:|--:|--:|--:|---|---|--:|--:|
      """;

  private final Map<String, Line> lines = new LinkedHashMap<>();

  private record Line(Row row, Map<Side, Figure> figures) {
    String markdown() {
      Row.Result result = row.judge(figures);
      double margin = row.target().margin().applyAsDouble(result);
      return new StringJoiner(" | ", "| ", " |\n")
          .add(row.work())
          .add(figure(Side.ASKWIRE))
          .add(figure(Side.DEFAULT))
          .add(figure(Side.TUNED))
          .add(ifKnown(result.ratio(), Figure.format(result.ratio()) + "×"))
          .add(row.target().text())
          .add(ifKnown(margin, margin >= 1 ? "met" : "**missed**"))
          .add(figure(Side.BARE))
          .add(ifKnown(result.shareOfCeiling(), Math.round(100 * result.shareOfCeiling()) + "%"))
          .toString();
    }

    private String figure(Side side) {
      return figures.containsKey(side) ? figures.get(side).toString() : "";
    }

    private static String ifKnown(double value, String text) {
      return Double.isNaN(value) ? "" : text;
    }
  }

  /** Also shows the runs in their order, where one that is still warming up stands out. */
  void add(Row row, Side side, Figure figure) {
    lines
        .computeIfAbsent(row.work(), work -> new Line(row, new EnumMap<>(Side.class)))
        .figures()
        .put(side, figure);
    System.out.printf(
        "%s, %s: %s%n",
        row.work(), side, String.join("  ", figure.values().stream().map(Figure::format).toList()));
  }

  /** To the console, and to target/benchmark.md. */
  void write() throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    var table =
        new StringBuilder(
            HEAD.formatted(Options.RUNS, Options.ROW_BYTES, cores, Runtime.version().feature()));
    lines.values().forEach(line -> table.append(line.markdown()));
    Files.writeString(Path.of("target", "benchmark.md"), table);
    System.out.printf("%n%s%n", table);
  }
}
