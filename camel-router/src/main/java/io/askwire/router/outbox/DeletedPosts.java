package io.askwire.router.outbox;

import io.askwire.router.support.Column;
import java.util.Collection;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * Withholds the messages that still wait when their post is deleted, and erases their text. The
 * news of a deletion itself still goes.
 */
public record DeletedPosts(Handle session) {
  private static final String NOT_IN_LEDGER =
      """
      (NOT EXISTS (SELECT FROM router.question WHERE id = message.question_id AND live)
        OR answer_id IS NOT NULL AND NOT EXISTS (SELECT FROM router.answer WHERE id = message.answer_id))
      """;
  private static final String NOT_IN_TABLES =
      """
      change_type NOT LIKE '%.deleted'
        AND ((SELECT id FROM public.question WHERE id = message.question_id) IS NULL
          OR answer_id IS NOT NULL AND (SELECT id FROM public.answer WHERE id = message.answer_id) IS NULL)
      """;

  /**
   * The messages among these whose post the tables lack. That alone proves no deletion: the log can
   * show a new row a moment before other sessions see it.
   */
  public Set<Long> findWithoutPost(Collection<Long> messages) {
    return session
        .createQuery(
            "SELECT id FROM router.outbox message WHERE id = ANY (:ids) AND " + NOT_IN_TABLES)
        .bind("ids", Column.numbers(messages, id -> id))
        .mapTo(Long.class)
        .set();
  }

  /** Withholds those of the messages whose post capture has seen deleted, and returns them. */
  public Set<Long> withhold(Collection<Long> messages) {
    return withholding("id = ANY (:ids)")
        .bind("ids", Column.numbers(messages, id -> id))
        .mapTo(Long.class)
        .set();
  }

  void withholdAbout(Collection<Long> questions, Collection<String> channels) {
    var unused =
        withholding("question_id = ANY (:questions) AND channel = ANY (:channels)")
            .bind("questions", Column.numbers(questions, id -> id))
            .bind("channels", Column.text(channels, name -> name))
            .mapTo(Long.class)
            .list();
  }

  /** A locked row is in a dispatcher's hands, and is looked at again when it is next claimed. */
  private Query withholding(String selection) {
    return session.createQuery(
        """
        UPDATE router.outbox SET state = 'withheld', due_at = NULL, last_attempt_at = now(),
          last_reply = 'its post was deleted', summary = '', headers = NULL, body = NULL
        WHERE id = ANY (ARRAY(
          SELECT id FROM router.outbox message WHERE %s AND body IS NOT NULL AND %s AND %s
          FOR UPDATE SKIP LOCKED))
        RETURNING id
        """
            .formatted(selection, NOT_IN_LEDGER, NOT_IN_TABLES));
  }
}
