package io.askwire.router.status;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which messages and parked changes to find. Whatever is null does not narrow the search.
 *
 * @param before the id below which a further page starts
 */
public record Lookup(
    @Nullable Long question,
    @Nullable String address,
    @Nullable String messageId,
    @Nullable String channel,
    @Nullable String state,
    long before) {
  /** SQL for the parts that are given, so that each search uses its own index. */
  public String condition(Map<String, String> sqlByPart) {
    Map<String, @Nullable Object> parts = new TreeMap<>();
    parts.put("question", question);
    parts.put("address", address);
    parts.put("messageId", messageId);
    parts.put("channel", channel);
    parts.put("state", state);
    return Stream.concat(
            Stream.of("id < :before"),
            sqlByPart.keySet().stream()
                .filter(part -> parts.get(part) != null)
                .sorted()
                .map(sqlByPart::get))
        .collect(Collectors.joining(" AND "));
  }
}
