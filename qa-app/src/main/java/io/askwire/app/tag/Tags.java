package io.askwire.app.tag;

import io.askwire.app.database.Database;
import io.askwire.app.post.PageRequest;
import io.askwire.app.post.Sql;
import io.askwire.app.post.Stretch;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the tags in use, most used first. */
@Singleton
public class Tags {
  private static final int RECENT_QUESTIONS = 500;
  private static final String COUNT =
      """
      select tag, count(*) from (select unnest(tags) as tag from %s) used
      group by tag having starts_with(tag, ?) order by count(*) desc, tag offset ? limit ?
      """;

  private final Database database;

  Tags(Database database) {
    this.database = database;
  }

  public Stretch<TagUse> startingWith(@Nullable String prefix, PageRequest request) {
    long seen = Math.max(0, request.after().orElse(0L));
    String start = prefix == null ? "" : TagNames.folded(prefix);
    List<TagUse> tags = count("public.question", start, seen, request.limit() + 1);
    return request.cut(tags, last -> seen + request.limit());
  }

  /** Among the newest questions only, which is cheap enough for every page. */
  public List<TagUse> recent(int limit) {
    return count(
        "(select tags from public.question order by id desc limit " + RECENT_QUESTIONS + ") recent",
        "",
        0,
        limit);
  }

  private List<TagUse> count(String questions, String prefix, long offset, int limit) {
    return database.withConnection(
        Sql.rows(
            row -> new TagUse(row.getString(1), row.getLong(2)),
            COUNT.formatted(questions),
            prefix,
            offset,
            limit));
  }
}
