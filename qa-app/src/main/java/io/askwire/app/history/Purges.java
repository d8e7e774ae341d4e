package io.askwire.app.history;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import jakarta.inject.Singleton;

/** Erases a post or one of its versions for good, as for a leaked secret. */
@Singleton
public class Purges {
  /** Blanked first, so that not even the event of its deletion has the text. */
  private static final String BLANK_AND_DELETE =
      """
      update public.%1$s set text = '[purged]' %2$s where %3$s;
      delete from public.%1$s where %3$s
      """;

  /**
   * The row of a question stays for the sake of its answers, which their authors can still read.
   */
  private static final String ERASE =
      """
      with gone as (
        update askwire_app.deleted_post set purged = true, post = '{}', ties = '{}'
        where question_id = ? and answer_id is not distinct from ?::bigint returning id),
      versions as (delete from askwire_app.revision where deletion in (select id from gone))
      select count(*) from gone
      """;

  private final Database database;
  private final Revisions revisions;
  private final Viewer viewer;

  Purges(Database database, Revisions revisions, Viewer viewer) {
    this.database = database;
    this.revisions = revisions;
    this.viewer = viewer;
  }

  /** Takes a live post or a deleted one. */
  public void purge(PostId post, String actor) {
    requireAdmin(actor);
    String statement =
        post.answer() == null
            ? BLANK_AND_DELETE.formatted(
                "question", ", title = null, tags = '{}'", "id = " + post.id())
            : BLANK_AND_DELETE.formatted(
                "answer", "", "id = " + post.id() + " and question_id = " + post.question());
    database.withConnection(
        session ->
            session.inTransaction(
                sql -> {
                  sql.change("select set_config('askwire.actor', ?, true)", actor);
                  sql.change(statement);
                  if (sql.numbers(ERASE, post.question(), post.answer()).get(0) == 0) {
                    throw Refusal.notFound(post.toString());
                  }
                  return sql.change(
                      "select askwire_app.announce_purge(?, ?::bigint, null, clock_timestamp())",
                      post.question(),
                      post.answer());
                }));
  }

  public void purge(Post post, long revision, String actor) {
    requireAdmin(actor);
    revisions.purge(post, revision);
  }

  public void requireAdmin(String actor) {
    if (!viewer.isAdmin(actor)) {
      throw Refusal.of(403, "Only an admin may purge.");
    }
  }
}
