package io.askwire.app.tag;

import io.askwire.app.database.Database;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import jakarta.inject.Singleton;
import java.util.List;

/** Counts the tags in use, most used first. */
@Singleton
public class Tags {
  private static final String RECENT =
      "(select unnest(tags) as tag, 1 as questions from (select tags from public.question order by id desc limit 500) newest) used";
  private static final String COUNT =
      """
      select tag, sum(questions) from %s where starts_with(tag, ?)
      group by tag having sum(questions) > 0 order by 2 desc, tag offset ? limit ?
      """;

  private final Database database;

  Tags(Database database) {
    this.database = database;
  }

  public Stretch<TagUse> startingWith(String prefix, PageRequest request) {
    long seen = Math.max(0, request.after().orElse(0L));
    List<TagUse> tags =
        count("askwire_app.tag_use", TagNames.folded(prefix), seen, request.limit() + 1);
    return request.cut(tags, last -> seen + request.limit());
  }

  /** Among the newest questions only. */
  public List<TagUse> recent(int limit) {
    return count(RECENT, "", 0, limit);
  }

  private List<TagUse> count(String uses, String prefix, long offset, int limit) {
    return database.rows(
        row -> new TagUse(row.getString(1), row.getLong(2)),
        COUNT.formatted(uses),
        prefix,
        offset,
        limit);
  }
}
