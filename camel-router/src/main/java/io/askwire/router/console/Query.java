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
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.net.WWWFormCodec;

/** A request's query string. */
record Query(Map<String, String> values) {
  private static final List<String> STATES =
      List.of("waiting", "deferred", "delivered", "withheld", "parked", "discarded");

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

  /** This query, with one parameter changed. */
  Query with(String name, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(name, value);
    return new Query(changed);
  }

  /** A link to the path with this search. */
  String link(String path) {
    return Stream.of("q", "channel", "state", "before", "changesBefore")
        .filter(values::containsKey)
        .map(name -> name + "=" + URLEncoder.encode(get(name), UTF_8))
        .collect(Collectors.joining("&", path + "?", ""));
  }

  Search search() {
    return Search.of(get("q"));
  }

  /**
   * @param paging the parameter that says where the page starts
   */
  Lookup lookup(String paging) {
    String state = values.get("state");
    if (state != null && !STATES.contains(state)) {
      throw new Refusal(400, "state must be one of " + STATES);
    }
    Long before = Longs.tryParse(values.getOrDefault(paging, "" + Long.MAX_VALUE));
    if (before == null) {
      throw new Refusal(400, paging + " must be a number");
    }
    Search search = search();
    return new Lookup(
        search.question(),
        search.address(),
        search.messageId(),
        values.get("channel"),
        state,
        before);
  }
}
