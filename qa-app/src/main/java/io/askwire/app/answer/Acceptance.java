package io.askwire.app.answer;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Post;
import jakarta.inject.Singleton;

/** Marks the one accepted answer of a question. */
@Singleton
public class Acceptance {
  /** The lock makes two choices take turns, and the unique index needs the old mark gone first. */
  private static final String ACCEPT =
      """
      select from public.question where id = ? for no key update;
      update public.answer set accepted = false where question_id = ? and accepted and id <> ?;
      update public.answer set accepted = true where question_id = ? and not accepted and id = ?
      """;

  private static final String WITHDRAW =
      "update public.answer set accepted = false where question_id = ? and accepted";

  private final Database database;
  private final Answers answers;
  private final Viewer viewer;

  Acceptance(Database database, Answers answers, Viewer viewer) {
    this.database = database;
    this.answers = answers;
    this.viewer = viewer;
  }

  public void accept(Post question, long answerId) {
    requireAsker(question);
    answers.read(question.id, answerId);
    database.change(ACCEPT, question.id, question.id, answerId, question.id, answerId);
  }

  public void withdraw(Post question) {
    requireAsker(question);
    database.change(WITHDRAW, question.id);
  }

  private void requireAsker(Post question) {
    if (!viewer.mayChange(question.email)) {
      throw Refusal.of(403, "Only the asker or an admin may accept an answer.");
    }
  }
}
