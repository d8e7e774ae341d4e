package io.askwire.system.benchmark;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The benchmark's system properties. */
final class Options {
  /** How many runs are timed. */
  static final int RUNS = Integer.getInteger("runs", 3);

  /** The size of the one warm-up, in runs. */
  static final int WARM_UP = Integer.getInteger("warmUp", 2);

  /** The length of each row's text. */
  static final int ROW_BYTES = Integer.getInteger("rowBytes", 100);

  /** The environment of Askwire's programs: stale jars are built, and the JVM has its defaults. */
  static final Map<String, String> ASKWIRE =
      Map.of("ASKWIRE_BUILD", "on", "JAVA_OPTS", System.getProperty("javaOpts", ""));

  /** About what a message carries beside its row's text. */
  private static final int ENVELOPE_BYTES = 2400;

  private Options() {}

  /** The size of a run: {@code -Drows}, or else as many bytes as that many 100-byte rows make. */
  static int rows(int small) {
    long scaled = small * (ENVELOPE_BYTES + 100L) / (ENVELOPE_BYTES + ROW_BYTES);
    return Integer.getInteger("rows", (int) Math.max(scaled, 8));
  }

  /** A row's text: random words, which compress no better than real ones. */
  static String text() {
    var random = new Random(1);
    var text = new StringBuilder();
    for (int n = 1; n <= ROW_BYTES; n++) {
      text.append(n % 7 == 0 ? ' ' : (char) random.nextInt('a', 'z' + 1));
    }
    return text.toString();
  }

  /** Those named by {@code -Dsides=askwire,tuned}, or else all. */
  static List<Side> sides() {
    List<String> names = list("sides");
    return names.isEmpty()
        ? List.of(Side.values())
        : names.stream().map(name -> Side.valueOf(name.toUpperCase(Locale.ROOT))).sorted().toList();
  }

  /** Whether a part of a process's life is left in by {@code -Dskip=local,late,latency,idle}. */
  static boolean includes(String part) {
    return !list("skip").contains(part);
  }

  /** Debezium Server's tuning, over ours: {@code -Dtuning=source.max.batch.size=512,…}. */
  static Map<String, String> tuning() {
    Map<String, String> settings = new HashMap<>();
    for (String setting : list("tuning")) {
      String[] nameAndValue = setting.split("=", 2);
      settings.put(nameAndValue[0], nameAndValue[1]);
    }
    return settings;
  }

  private static List<String> list(String property) {
    return Stream.of(System.getProperty(property, "").split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
