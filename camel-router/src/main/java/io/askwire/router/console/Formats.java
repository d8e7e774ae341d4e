package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * The sections through which the pages' templates show figures and times, such as {@code {{#ago}}}.
 */
record Formats(Clock clock) {
  private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

  Map<String, Function<String, String>> sections() {
    return Map.of(
        "count",
        text -> text.isEmpty() ? "unknown" : count(Long.parseLong(text)),
        "url",
        text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
        "bytes",
        text -> bytes(Long.parseLong(text)),
        "seconds",
        text -> span(Duration.ofMillis((long) (Double.parseDouble(text) * 1000))),
        "ago",
        text -> relative(Instant.parse(text)));
  }

  /** Such as "1 change" and "1,200 changes". */
  static String counted(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  private static String count(long number) {
    return NumberFormat.getIntegerInstance(Locale.ENGLISH).format(number);
  }

  static String span(Duration span) {
    if (span.toSeconds() < 1) {
      return "under 1 s";
    }
    if (span.toMinutes() < 2) {
      return span.toSeconds() + " s";
    }
    if (span.toHours() < 2) {
      return span.toMinutes() + " min";
    }
    return span.toDays() < 2 ? span.toHours() + " h" : span.toDays() + " days";
  }

  private String relative(Instant time) {
    Duration age = Duration.between(time, clock.instant());
    String words =
        age.abs().toSeconds() < 1
            ? "just now"
            : age.isNegative() ? "in " + span(age.abs()) : span(age) + " ago";
    return "<time datetime=\"%s\" title=\"%1$s\">%s</time>"
        .formatted(time.truncatedTo(ChronoUnit.MILLIS), words);
  }

  private static String bytes(long bytes) {
    int unit = Math.min((int) Math.log10((double) Math.max(bytes, 1)) / 3, BYTE_UNITS.size() - 1);
    return String.format(
        Locale.ROOT,
        unit == 0 ? "%.0f %s" : "%.1f %s",
        bytes / Math.pow(1000, unit),
        BYTE_UNITS.get(unit));
  }
}
