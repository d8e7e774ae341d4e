package io.askwire.app.question;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Actor;
import io.askwire.app.post.Content;
import io.askwire.app.post.Inserts;
import io.askwire.app.post.NewRow;
import io.askwire.app.post.Post;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.function.Consumer;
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

  /** A question without its text. */
  public record Heading(long id, String title, List<String> tags) {}

  public List<Heading> headings(List<Long> ids) {
    return database.rows(
        row -> {
          Content start =
              Content.ofQuestion(
                  row.getString(2), row.getString(3), (String[]) row.getArray(4).getArray());
          return new Heading(row.getLong(1), start.title(), start.tags());
        },
        "select id, title, left(text, 1000), tags from unnest(?::bigint[]) with ordinality wanted (id, place) join public.question using (id) order by place",
        (Object) ids.toArray(Long[]::new));
  }

  public Question edit(long id, QuestionDraft draft, @Nullable String ifMatch) {
    return edit(id, draft.email(), ifMatch, question -> question.revise(draft));
  }

  public Question edit(long id, Content content, @Nullable String ifMatch) {
    return edit(id, null, ifMatch, question -> question.show(content));
  }

  /** Under the question's lock, {@code check} sees every answer that would go with it. */
  public void remove(long id, @Nullable String ifMatch, Consumer<Question> check) {
    database.inTransaction(
        () -> {
          Question question = changeable(id, null, ifMatch);
          getEntityManager().refresh(question);
          check.accept(question);
          return delete("id", id);
        });
  }

  private Question edit(
      long id, @Nullable String claimedEmail, @Nullable String ifMatch, Consumer<Question> change) {
    return database.inTransaction(
        () -> {
          Question question = changeable(id, claimedEmail, ifMatch);
          Content before = question.content();
          change.accept(question);
          flush();
          if (!question.content().equals(before)) {
            question.lastEditor = viewer.actorIfKnown(claimedEmail);
          }
          return question;
        });
  }

  private Question changeable(long id, @Nullable String claimedEmail, @Nullable String ifMatch) {
    Question question = existing(id, LockModeType.PESSIMISTIC_WRITE);
    viewer.requireMayChange(question.email);
    question.requireMatch(ifMatch);
    Actor.set(getEntityManager(), viewer.actorIfKnown(claimedEmail));
    return question;
  }

  private Question existing(long id, LockModeType lock) {
    return findByIdOptional(id, lock).orElseThrow(() -> Refusal.notFound("question " + id));
  }
}
