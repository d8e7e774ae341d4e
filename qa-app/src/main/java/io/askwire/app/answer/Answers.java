package io.askwire.app.answer;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Actor;
import io.askwire.app.post.Inserts;
import io.askwire.app.post.NewRow;
import io.askwire.app.post.Post;
import io.askwire.app.post.SizeLimit;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored answers, each reached only through its own question. */
@Singleton
public class Answers implements PanacheRepository<Answer> {
  private static final String BEST_FIRST =
      """
      select id, octet_length(text) from public.answer a where question_id = ?
      order by accepted desc,
        imported_score + (select coalesce(sum(value), 0) from askwire_app.vote where answer_id = a.id) desc,
        id
      """;

  private final Database database;
  private final Inserts inserts;
  private final Viewer viewer;

  /** An answer's id, and the bytes of its text. */
  public record Sized(long id, long bytes) {}

  Answers(Database database, Inserts inserts, Viewer viewer) {
    this.database = database;
    this.inserts = inserts;
    this.viewer = viewer;
  }

  public Answer add(long questionId, AnswerDraft draft, @Nullable String key) {
    Answer answer = new Answer();
    answer.questionId = questionId;
    answer.email = viewer.actor(draft.email());
    answer.text = draft.text();
    NewRow row =
        NewRow.of("answer", "question_id, email, text", questionId, answer.email, answer.text);
    try {
      answer.storedAs(inserts.store(row, key));
      return answer;
    } catch (RuntimeException failed) {
      throw Refusal.notFoundOr(failed, "question " + questionId);
    }
  }

  public Answer read(long questionId, long id) {
    return database.inTransaction(() -> existing(questionId, id, LockModeType.NONE));
  }

  public List<Answer> read(List<Long> ids) {
    return ids.isEmpty()
        ? List.of()
        : Post.inOrderOf(ids, database.inTransaction(() -> list("id in ?1", ids)));
  }

  /** The accepted answer, then the others by score. */
  public List<Sized> bestFirst(long questionId) {
    return sized(BEST_FIRST, questionId);
  }

  public Stretch<Answer> oldestFirst(long questionId, PageRequest request) {
    List<Sized> found =
        sized(
            "select id, octet_length(text) from public.answer where question_id = ? and id > ? order by id limit ?",
            questionId,
            request.after().orElse(Long.MIN_VALUE),
            request.limit() + 1);
    Stretch<Sized> page =
        request
            .atMost(SizeLimit.fitting(found.stream().map(Sized::bytes).toList()))
            .cut(found, Sized::id);
    return new Stretch<>(read(page.items().stream().map(Sized::id).toList()), page.nextAfter());
  }

  private List<Sized> sized(String query, Object... values) {
    return database.rows(row -> new Sized(row.getLong(1), row.getLong(2)), query, values);
  }

  void requireQuestion(long id) {
    if (database.numbers("select id from public.question where id = ?", id).isEmpty()) {
      throw Refusal.notFound("question " + id);
    }
  }

  public Answer edit(long questionId, long id, AnswerDraft draft, @Nullable String ifMatch) {
    return database.inTransaction(
        () -> {
          Answer answer = changeable(questionId, id, draft.email(), ifMatch);
          if (!answer.text.equals(draft.text())) {
            answer.lastEditor = viewer.actorIfKnown(draft.email());
          }
          answer.email = Objects.requireNonNullElse(draft.email(), answer.email);
          answer.text = draft.text();
          flush();
          return answer;
        });
  }

  public void remove(long questionId, long id, @Nullable String ifMatch) {
    database.inTransaction(() -> delete("id", changeable(questionId, id, null, ifMatch).id));
  }

  private Answer changeable(
      long questionId, long id, @Nullable String claimedEmail, @Nullable String ifMatch) {
    Answer answer = existing(questionId, id, LockModeType.PESSIMISTIC_WRITE);
    viewer.requireMayChange(answer.email);
    answer.requireMatch(ifMatch);
    Actor.set(getEntityManager(), viewer.actorIfKnown(claimedEmail));
    return answer;
  }

  private Answer existing(long questionId, long id, LockModeType lock) {
    return findByIdOptional(id, lock)
        .filter(answer -> answer.questionId == questionId)
        .orElseThrow(() -> Refusal.notFound("answer " + id + " to question " + questionId));
  }
}
