package io.askwire.app.paging;

import io.askwire.app.http.Refusal;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which stretch of a list is wanted. It starts after an id and not at an offset, so its cost does
 * not grow with its depth, and writes between two pages neither repeat nor hide a post.
 */
public record PageRequest(Optional<Long> after, int limit) {
  public static final String AFTER = "The id of the last item already seen";
  public static final String LIMIT = "Items on a page, from 1 to 100; 20 by default";

  private static final int USUAL_LIMIT = 20;
  private static final int MAX_LIMIT = 100;

  public static final PageRequest LARGEST_FIRST = new PageRequest(Optional.empty(), MAX_LIMIT);

  public static PageRequest parse(@Nullable String after, @Nullable String limit) {
    long size = number("limit", limit).orElse((long) USUAL_LIMIT);
    if (size < 1 || size > MAX_LIMIT) {
      throw Refusal.invalid("limit", "must be from 1 to " + MAX_LIMIT);
    }
    return new PageRequest(number("after", after), (int) size);
  }

  public PageRequest atMost(int items) {
    return new PageRequest(after, Math.max(Math.min(limit, items), 1));
  }

  /** Takes one row more than the limit, which tells that another page follows. */
  public <T> Stretch<T> cut(List<T> rows, ToLongFunction<T> position) {
    return rows.size() > limit
        ? new Stretch<>(rows.subList(0, limit), position.applyAsLong(rows.get(limit - 1)))
        : new Stretch<>(rows, null);
  }

  public <T, V> Page<V> page(Stretch<T> stretch, Function<T, V> view, URI list) {
    return new Page<>(stretch.items().stream().map(view).toList(), next(stretch, list), null, null);
  }

  public @Nullable URI next(Stretch<?> stretch, URI list) {
    Long last = stretch.nextAfter();
    return last == null ? null : link(list, Optional.of(last));
  }

  public URI link(URI list, Optional<Long> start) {
    String separator = list.getRawQuery() == null ? "?" : "&";
    return URI.create(
        list + separator + start.map(id -> "after=" + id + "&").orElse("") + "limit=" + limit);
  }

  private static Optional<Long> number(String parameter, @Nullable String given) {
    try {
      return Optional.ofNullable(given).filter(text -> !text.isEmpty()).map(Long::valueOf);
    } catch (NumberFormatException malformed) {
      throw Refusal.invalid(parameter, "must be a whole number of at most 64 bits");
    }
  }
}
