package io.askwire.app.history;

import io.askwire.app.database.Database;
import io.askwire.app.database.Failure;
import io.askwire.app.database.Sql;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Content;
import io.askwire.app.post.Fields;
import io.askwire.app.post.PostId;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds deleted posts, which triggers keep, and brings them back. */
@Singleton
public class DeletedPosts {
  private static final String EXPIRED =
      "deleted_at < now() - interval '%s days'".formatted(DeletedPost.KEPT_DAYS);
  private static final int BATCH = 500;
  private static final String FIND =
      """
      select id, question_id, answer_id, email, purged, question_deletion is not null as question_is_gone,
        coalesce(deleted_by, '') as deleted_by, deleted_at, post ->> 'title' as title,
        left(coalesce(post ->> 'text', ''), ?) as text, array(select jsonb_array_elements_text(post -> 'tags')) as tags
      from askwire_app.deleted_post where not %s and %%s order by id desc limit ?
      """
          .formatted(EXPIRED);

  /**
   * One's own posts and what one has deleted; of the answers that went with a question, one's own.
   */
  private static final String VISIBLE =
      "(email = ? or (not with_question and (deleted_by = ? or ?)))";

  private static final int EXCERPT = 1_000;

  private final Database database;
  private final Viewer viewer;

  DeletedPosts(Database database, Viewer viewer) {
    this.database = database;
    this.viewer = viewer;
  }

  /** An id may have had several lives; this is the last. */
  public Optional<DeletedPost> find(PostId post) {
    return find(
            Fields.MAX_TEXT,
            1,
            "question_id = ? and answer_id is not distinct from ?::bigint",
            post.question(),
            post.answer())
        .stream()
        .findAny();
  }

  /** Those that the viewer may read, newest first and cut short. */
  public Stretch<DeletedPost> visible(PageRequest request) {
    return request.cut(
        visible(EXCERPT, request.limit() + 1, "id < ?", request.after().orElse(Long.MAX_VALUE)),
        DeletedPost::id);
  }

  /** The latest few of a question's that the viewer may read. */
  public List<DeletedPost> answersTo(long question) {
    return viewer.person().isEmpty()
        ? List.of()
        : visible(
            Fields.MAX_TEXT,
            5,
            "question_id = ? and answer_id is not null and not purged",
            question);
  }

  public boolean mayRead(DeletedPost deleted) {
    return viewer.person().isPresent() && !visible(0, 1, "id = ?", deleted.id()).isEmpty();
  }

  public boolean mayRestore(DeletedPost deleted) {
    return !deleted.purged()
        && !deleted.questionIsGone()
        && isEntitled(deleted, viewer.actorIfKnown(null));
  }

  /** Does nothing if the post has been restored already. */
  public void restore(PostId post, String actor) {
    if (!database
        .numbers(
            "select 1 from public.%s where id = ? and restored".formatted(post.kind()), post.id())
        .isEmpty()) {
      return;
    }
    DeletedPost deleted =
        find(post)
            .filter(found -> !found.purged())
            .orElseThrow(
                () ->
                    Refusal.notFound(
                        post + " that was deleted in the last " + DeletedPost.KEPT_DAYS + " days"));
    if (!isEntitled(deleted, actor)) {
      throw Refusal.of(403, "Only whoever deleted a post, or an admin, may restore it.");
    }
    if (deleted.questionIsGone()) {
      throw Refusal.of(409, "Question " + post.question() + " is deleted: restore that first.");
    }
    try {
      database.change("select askwire_app.restore(?)", deleted.id());
    } catch (RuntimeException failed) {
      throw Failure.of(failed) == Failure.DUPLICATE
          ? Refusal.of(409, "Another post has taken its id.")
          : failed;
    }
  }

  /** They are ignored in any case, so this only frees space and erases their text. */
  public void forgetExpired() {
    String forget =
        "delete from askwire_app.deleted_post where id = any (array(select id from askwire_app.deleted_post where %s order by id desc limit %s for update skip locked))";
    int deleted;
    do {
      deleted = database.change(forget.formatted(EXPIRED, BATCH));
    } while (deleted == BATCH);
  }

  /** Under {@code open} the API's DELETE names nobody, and then the post's author counts. */
  private boolean isEntitled(DeletedPost deleted, String actor) {
    String deleter = deleted.deletedBy();
    if (deleter.isEmpty() && viewer.isOpen()) {
      deleter = deleted.email();
    }
    return viewer.isAdmin(actor) || (!actor.isEmpty() && actor.equals(deleter));
  }

  private List<DeletedPost> visible(int characters, int limit, String condition, long value) {
    String me = viewer.actorIfKnown(null);
    return find(characters, limit, condition + " and " + VISIBLE, value, me, me, viewer.isAdmin());
  }

  private List<DeletedPost> find(
      int characters, int limit, String condition, @Nullable Object... values) {
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(values));
    all.add(0, characters);
    all.add(limit);
    return database.rows(DeletedPosts::read, FIND.formatted(condition), all.toArray());
  }

  private static DeletedPost read(ResultSet row) throws SQLException {
    PostId post = new PostId(row.getLong("question_id"), row.getObject("answer_id", Long.class));
    String text = row.getString("text");
    return new DeletedPost(
        row.getLong("id"),
        post,
        row.getString("email"),
        post.answer() == null
            ? Content.ofQuestion(
                row.getString("title"), text, (String[]) row.getArray("tags").getArray())
            : Content.ofAnswer(text),
        row.getBoolean("purged"),
        row.getBoolean("question_is_gone"),
        row.getString("deleted_by"),
        Sql.instant(row, "deleted_at"));
  }
}
