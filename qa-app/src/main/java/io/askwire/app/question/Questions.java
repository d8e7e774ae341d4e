package io.askwire.app.question;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Inserts;
import io.askwire.app.post.NewRow;
import io.askwire.app.post.Post;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored questions. */
@Singleton
public class Questions implements PanacheRepository<Question> {
  private final Database database;
  private final Inserts inserts;
  private final Viewer viewer;

  Questions(Database database, Inserts inserts, Viewer viewer) {
    this.database = database;
    this.inserts = inserts;
    this.viewer = viewer;
  }

  public Question add(QuestionDraft draft, @Nullable String key) {
    Question question = new Question();
    question.email = viewer.actor(draft.email());
    question.title = draft.title();
    question.text = draft.text();
    question.tag(draft.tags());
    NewRow row =
        NewRow.of(
            "question",
            "email, title, text, tags",
            question.email,
            question.title,
            question.text,
            question.tags);
    question.storedAs(inserts.store(row, key));
    return question;
  }

  public Question read(long id) {
    return database.inTransaction(() -> existing(id, LockModeType.NONE));
  }

  public List<Question> read(List<Long> ids) {
    return ids.isEmpty()
        ? List.of()
        : Post.inOrderOf(ids, database.inTransaction(() -> list("id in ?1", ids)));
  }

  public Question edit(long id, QuestionDraft draft, @Nullable String ifMatch) {
    return database.inTransaction(
        () -> {
          Question question = changeable(id, ifMatch);
          question.revise(draft);
          flush();
          return question;
        });
  }

  public void remove(long id, @Nullable String ifMatch) {
    database.inTransaction(() -> delete("id", changeable(id, ifMatch).id));
  }

  private Question changeable(long id, @Nullable String ifMatch) {
    Question question = existing(id, LockModeType.PESSIMISTIC_WRITE);
    viewer.requireMayChange(question.email);
    question.requireMatch(ifMatch);
    return question;
  }

  private Question existing(long id, LockModeType lock) {
    return findByIdOptional(id, lock).orElseThrow(() -> Refusal.notFound("question " + id));
  }
}
