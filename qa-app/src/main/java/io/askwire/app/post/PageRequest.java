package io.askwire.app.post;

import io.askwire.app.http.Refusal;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

  /** Reads one row more than it returns, to learn whether another page follows. */
  public <P extends Post, V> Page<V> read(PanacheQuery<P> query, Function<P, V> view, URI list) {
    List<P> rows = query.range(0, limit).list();
    List<V> items = rows.stream().limit(limit).map(view).toList();
    return new Page<>(items, rows.size() > limit ? following(list, rows.get(limit - 1)) : null);
  }

  private URI following(URI list, Post last) {
    String separator = list.getRawQuery() == null ? "?" : "&";
    return URI.create(list + separator + "after=" + last.id + "&limit=" + limit);
  }

  private static Optional<Long> number(String parameter, @Nullable String given) {
    try {
      return Optional.ofNullable(given).filter(text -> !text.isEmpty()).map(Long::valueOf);
    } catch (NumberFormatException malformed) {
      throw Refusal.invalid(parameter, "must be a whole number of at most 64 bits");
    }
  }
}
