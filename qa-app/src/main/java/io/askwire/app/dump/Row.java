package io.askwire.app.dump;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The attributes of the {@code row} element that a parser stands on. */
record Row(XMLStreamReader xml) {
  private static final long QUESTION = 1;
  private static final long ANSWER = 2;
  private static final int QUOTED_LENGTH = 40;

  /** Dumps write tags between angle brackets, and since 2024 between bars. */
  private static final Pattern TAG = Pattern.compile("[^<>|\\s]++");

  private static final DateTimeFormatter UTC_UNLESS_STATED =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4)
          .appendPattern("-MM-dd'T'")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX]")
          .parseDefaulting(ChronoField.OFFSET_SECONDS, ZoneOffset.UTC.getTotalSeconds())
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** Empty for the other kinds of post, such as tag wikis. */
  Optional<DumpPost> post() throws XMLStreamException {
    long type = number("PostTypeId").orElseThrow(() -> missing("PostTypeId"));
    if (type != QUESTION && type != ANSWER) {
      return Optional.empty();
    }
    Instant created = time("CreationDate").orElseThrow(() -> missing("CreationDate"));
    String html = xml.getAttributeValue(null, "Body");
    if (html == null) {
      throw missing("Body");
    }
    return Optional.of(
        new DumpPost(
            number("Id").orElseThrow(() -> missing("Id")),
            type == ANSWER ? number("ParentId").orElseThrow(() -> missing("ParentId")) : null,
            number("AcceptedAnswerId").orElse(null),
            Author.of(number("OwnerUserId").orElse(null), text("OwnerDisplayName").orElse(null)),
            text("Title").orElse(null),
            html,
            tags(),
            parsed("Score", Integer::valueOf, "a whole number").orElse(0),
            created,
            time("LastEditDate").orElse(created)));
  }

  private List<String> tags() {
    String all = text("Tags").orElse("").toLowerCase(Locale.ROOT);
    return TAG.matcher(all).results().map(MatchResult::group).distinct().toList();
  }

  private Optional<Long> number(String name) throws XMLStreamException {
    return parsed(name, Long::valueOf, "a whole number");
  }

  private Optional<Instant> time(String name) throws XMLStreamException {
    return parsed(
        name,
        value -> UTC_UNLESS_STATED.parse(value, Instant::from),
        "a time such as 2014-01-21T20:26:05.383");
  }

  private <T> Optional<T> parsed(String name, Function<String, T> parser, String expected)
      throws XMLStreamException {
    Optional<String> value = text(name);
    try {
      return value.map(parser);
    } catch (NumberFormatException | DateTimeException malformed) {
      String quoted = ("%." + QUOTED_LENGTH + "s").formatted(value.orElseThrow());
      throw fault("%s is '%s', which is not %s".formatted(name, quoted, expected));
    }
  }

  private Optional<String> text(String name) {
    return Optional.ofNullable(xml.getAttributeValue(null, name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private XMLStreamException missing(String name) {
    return fault("the row has no " + name);
  }

  private static XMLStreamException fault(String cause) {
    return new XMLStreamException(cause);
  }
}
