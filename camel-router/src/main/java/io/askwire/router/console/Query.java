package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import io.askwire.router.status.Lookup;
import io.askwire.router.support.Text;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hc.core5.net.WWWFormCodec;

/** A request's query string. */
record Query(Map<String, String> values) {
  private static final List<String> STATES =
      List.of("waiting", "deferred", "delivered", "withheld", "parked", "discarded");

  /** A number, {@code #7}, or a link to the question. */
  private static final Pattern QUESTION =
      Pattern.compile("(?:#|.*/questions?/)?(\\d{1,18})(?:[/?#].*)?");

  static Query of(URI uri) {
    Map<String, String> values = new HashMap<>();
    WWWFormCodec.parse(requireNonNullElse(uri.getRawQuery(), ""), UTF_8)
        .forEach(
            pair ->
                values.put(pair.getName(), Text.oneLine(requireNonNullElse(pair.getValue(), ""))));
    values.values().removeIf(String::isEmpty);
    return new Query(values);
  }

  String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** A link to the path with this search, and one more parameter unless its value is empty. */
  String link(String path, String name, String value) {
    Map<String, String> kept = new TreeMap<>(values);
    kept.keySet().retainAll(Set.of("q", "channel", "state"));
    kept.put(name, value);
    return kept.entrySet().stream()
        .filter(pair -> !pair.getValue().isEmpty())
        .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
        .collect(Collectors.joining("&", path + "?", ""));
  }

  /**
   * {@code q} is a question or an address, whichever it looks like; {@code Name <address>} is an
   * address.
   */
  Lookup lookup() {
    String text = get("q");
    Matcher question = QUESTION.matcher(text);
    boolean isQuestion = question.matches();
    String address =
        text.isEmpty() || isQuestion
            ? null
            : text.replaceFirst(".*<(.*)>", "$1").toLowerCase(Locale.ROOT);
    String state = values.get("state");
    if (state != null && !STATES.contains(state)) {
      throw new Refusal(400, "state must be one of " + STATES);
    }
    Long before = Longs.tryParse(values.getOrDefault("before", "" + Long.MAX_VALUE));
    if (before == null) {
      throw new Refusal(400, "before must be a number");
    }
    return new Lookup(
        isQuestion ? Long.valueOf(question.group(1)) : null,
        address,
        values.get("channel"),
        state,
        before);
  }
}
