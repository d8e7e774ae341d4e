package io.askwire.app.following;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** What an unsubscribe link ends, and the way back. */
@Singleton
public class Unsubscribes {
  /** Whoever has no other tie to a question was mailed for one of its tags. */
  private static final String TAGS_IF_SOLE_TIE =
      """
      select lower(tag) from public.question q, unnest(tags) tag, (values (?)) person (address)
      where id = ? and tag is not null and lower(q.email) <> address
        and not exists (select from public.answer where question_id = q.id and lower(email) = address)
        and not exists (select from askwire_app.follow where question_id = q.id and email = address)
      """;

  private static final String END =
      """
      with ended as (delete from askwire_app.follow where email = ? and tag = any (?) returning email, tag)
      insert into askwire_app.ended_follow select email, ?, tag from ended on conflict do nothing
      """;
  private static final String RESUME =
      """
      with ended as (
        delete from askwire_app.ended_follow where email = ? and question_id = ? and tag = any (?) returning email, tag)
      insert into askwire_app.follow (email, tag) select email, tag from ended on conflict do nothing
      """;
  private static final String ENDED =
      """
      select tag from askwire_app.ended_follow ended where email = ? and question_id = ?
        and not exists (select from askwire_app.follow where email = ended.email and tag = ended.tag) order by tag
      """;

  private final Database database;

  Unsubscribes(Database database) {
    this.database = database;
  }

  /** The tags for which the recipient may have got the mail. */
  public List<String> tagsBehind(UnsubscribeTokens.Recipient recipient) {
    return Objects.requireNonNullElseGet(
        recipient.forTags(),
        () ->
            database.rows(
                row -> row.getString(1),
                TAGS_IF_SOLE_TIE,
                recipient.email(),
                recipient.questionId()));
  }

  public void endFollows(UnsubscribeTokens.Recipient recipient, List<String> tags) {
    database.change(END, recipient.email(), tags.toArray(String[]::new), recipient.questionId());
  }

  public void resumeFollows(UnsubscribeTokens.Recipient recipient, List<String> tags) {
    database.change(RESUME, recipient.email(), recipient.questionId(), tags.toArray(String[]::new));
  }

  /** The follows that this link has ended. */
  public List<String> endedFollows(UnsubscribeTokens.Recipient recipient) {
    return database.rows(row -> row.getString(1), ENDED, recipient.email(), recipient.questionId());
  }
}
