package io.askwire.app.history;

import io.askwire.app.database.Database;
import io.askwire.app.database.Sql;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.SizeLimit;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The earlier versions of live posts, which triggers keep. */
@Singleton
public class Revisions {
  /** How far back an edit's starting point is looked for. */
  private static final int MOST_SEARCHED = 50;

  private static final String IDS =
      "select id from askwire_app.revision where %s_id = ? and id < ? order by id desc limit ?";
  private static final String READ =
      """
      select revision.*, earlier.replaced_by as written_by, earlier.replaced_at as written_at
      from askwire_app.revision left join lateral (
        select replaced_by, replaced_at from askwire_app.revision other
        where other.%1$s_id = revision.%1$s_id and other.id < revision.id order by id desc limit 1) earlier on true
      where %1$s_id = ? and id = any (?) order by id desc
      """;
  private static final String PURGE =
      """
      update askwire_app.revision set title = null, text = null, tags = '{}' where id = ?;
      select askwire_app.announce_purge(?, ?::bigint, ?, ?)
      """;

  private static final String SAME_TEXT =
      "select id from askwire_app.revision where %s_id = ? and text = (select text from askwire_app.revision where id = ?)";

  private final Database database;
  private final SizeLimit size;

  Revisions(Database database, SizeLimit size) {
    this.database = database;
    this.size = size;
  }

  public Stretch<Revision> newestFirst(Post post, PageRequest request) {
    List<Long> ids = ids(post, request.after().orElse(Long.MAX_VALUE), request.limit() + 1);
    Stretch<Long> page =
        request.atMost(size.fitting("askwire_app.revision", ids)).cut(ids, id -> id);
    return new Stretch<>(read(post, page.items()), page.nextAfter());
  }

  public Revision read(Post post, long id) {
    return read(post, List.of(id)).stream()
        .findAny()
        .orElseThrow(() -> Refusal.notFound("revision " + id + " of " + post.postId()));
  }

  /** What the post was when it had that ETag, if that is on record. */
  public Optional<Content> contentAt(Post post, String etag) {
    if (Content.matches(etag, post.etag())) {
      return Optional.of(post.content());
    }
    for (long id : ids(post, Long.MAX_VALUE, MOST_SEARCHED)) {
      for (Revision revision : read(post, List.of(id))) {
        Content content = revision.content();
        if (content != null
            && Content.matches(etag, content.etag(post.kind(), revision.updatedAt()))) {
          return Optional.of(content);
        }
      }
    }
    return Optional.empty();
  }

  /** Takes along the versions that have the same text, as after an edit of the tags alone. */
  void purge(Post post, long id) {
    Revision wanted = read(post, id);
    for (long twin : database.numbers(SAME_TEXT.formatted(post.kind()), post.id, id)) {
      if (twin != id) {
        blank(post, read(post, twin));
      }
    }
    blank(post, wanted); // Last, so that a second try finds any that are left.
  }

  /** The row stays, since it tells who wrote the next version. */
  private void blank(Post post, Revision revision) {
    database.change(
        PURGE,
        revision.id(),
        post.postId().question(),
        post.postId().answer(),
        revision.writtenAt().atOffset(ZoneOffset.UTC),
        revision.replacedAt().atOffset(ZoneOffset.UTC));
  }

  private List<Long> ids(Post post, long before, int limit) {
    return database.numbers(IDS.formatted(post.kind()), post.id, before, limit);
  }

  private List<Revision> read(Post post, List<Long> ids) {
    return database.rows(
        row -> revision(post, row), READ.formatted(post.kind()), post.id, ids.toArray(Long[]::new));
  }

  private static Revision revision(Post post, ResultSet row) throws SQLException {
    String text = row.getString("text");
    Content content = null;
    if (text != null) {
      content =
          post.postId().answer() == null
              ? Content.ofQuestion(
                  row.getString("title"), text, (String[]) row.getArray("tags").getArray())
              : Content.ofAnswer(text);
    }
    boolean isFirst = row.getObject("written_at") == null;
    return new Revision(
        row.getLong("id"),
        content,
        isFirst ? post.email : Objects.requireNonNullElse(row.getString("written_by"), ""),
        isFirst ? post.createdAt : Sql.instant(row, "written_at"),
        Sql.instant(row, "updated_at"),
        Objects.requireNonNullElse(row.getString("replaced_by"), ""),
        Sql.instant(row, "replaced_at"));
  }
}
