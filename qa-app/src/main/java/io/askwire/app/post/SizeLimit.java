package io.askwire.app.post;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Ends a page of large posts early, before their texts are read. */
@Singleton
public class SizeLimit {
  private static final long PAGE_BYTES = 1_000_000;
  private static final String SIZES =
      """
      select coalesce((select octet_length(text) from %s where id = wanted), 0)
      from unnest(?::bigint[]) with ordinality page (wanted, place) order by place
      """;

  private final Database database;

  SizeLimit(Database database) {
    this.database = database;
  }

  /** How many of these rows, from the first on, fit on a page. */
  public int fitting(String table, List<Long> ids) {
    return ids.size() < 2
        ? ids.size()
        : fitting(database.numbers(SIZES.formatted(table), (Object) ids.toArray(Long[]::new)));
  }

  /** The first always fits. */
  public static int fitting(List<Long> sizes) {
    long bytes = 0;
    for (int count = 0; count < sizes.size(); count++) {
      bytes += sizes.get(count);
      if (bytes > PAGE_BYTES && count > 0) {
        return count;
      }
    }
    return sizes.size();
  }
}
