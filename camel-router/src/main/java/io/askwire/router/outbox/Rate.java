package io.askwire.router.outbox;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** At most that many messages in any stretch of time of that length. */
public record Rate(int messages, Duration period) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)([1-9]\\d{0,5}) *(?:/| an? | per ) *([1-9]\\d{0,3})? *(s|sec|second|m|min|minute|h|hour|d|day)(?:(?<=\\p{L}{3})s)?");

  /** Reads {@code 30/minute}, {@code 30/m} or {@code 100/10s}. */
  static Rate parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "rate is a number of messages, below a million, and a time, such as 30/minute, 500/day or 100/10s");
    }
    Duration unit =
        switch (Ascii.toLowerCase(parts.group(3).charAt(0))) {
          case 's' -> Duration.ofSeconds(1);
          case 'm' -> Duration.ofMinutes(1);
          case 'h' -> Duration.ofHours(1);
          default -> Duration.ofDays(1);
        };
    return new Rate(
        Integer.parseInt(parts.group(1)),
        unit.multipliedBy(Long.parseLong(requireNonNullElse(parts.group(2), "1"))));
  }
}
