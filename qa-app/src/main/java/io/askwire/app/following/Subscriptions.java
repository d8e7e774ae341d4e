package io.askwire.app.following;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import jakarta.inject.Singleton;
import java.util.List;

/** The stored follows and mutes. Every change can be repeated without harm. */
@Singleton
public class Subscriptions {
  private static final String ADD =
      "insert into askwire_app.%s (email, question_id, tag) values (?, ?, ?) on conflict do nothing";
  private static final String REMOVE =
      """
      delete from askwire_app.%s
      where email = ? and question_id is not distinct from ? and tag is not distinct from ?
      """;
  private static final String LIST =
      "select question_id, tag from askwire_app.%s where email = ? order by tag, question_id desc";

  private final Database database;

  Subscriptions(Database database) {
    this.database = database;
  }

  public Choices of(String email) {
    return Choices.of(topics("follow", email), topics("mute", email));
  }

  /** Lifts a mute of the same topic, under which the follow would do nothing. */
  public void follow(String email, Topic topic) {
    if (topic.equals(Topic.ALL)) {
      throw Refusal.invalid("topic", "must be a question or a tag");
    }
    try {
      change(ADD.formatted("follow"), email, topic);
    } catch (RuntimeException failed) {
      throw Refusal.notFoundOr(failed, "question " + topic.questionId());
    }
    unmute(email, topic);
  }

  public void unfollow(String email, Topic topic) {
    change(REMOVE.formatted("follow"), email, topic);
  }

  public void mute(String email, Topic topic) {
    change(ADD.formatted("mute"), email, topic);
  }

  public void unmute(String email, Topic topic) {
    change(REMOVE.formatted("mute"), email, topic);
  }

  private void change(String sql, String email, Topic topic) {
    database.change(sql, email, topic.questionId(), topic.tag());
  }

  private List<Topic> topics(String table, String email) {
    return database.rows(
        row -> new Topic(row.getObject(1, Long.class), row.getString(2)),
        LIST.formatted(table),
        email);
  }
}
