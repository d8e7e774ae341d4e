package io.askwire.app.answer;

import io.askwire.app.database.Database;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Inserts;
import io.askwire.app.post.NewRow;
import io.askwire.app.post.Post;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import io.quarkus.panache.common.Sort;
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
      select id from public.answer a where question_id = ?
      order by accepted desc,
        imported_score + (select coalesce(sum(value), 0) from askwire_app.vote where answer_id = a.id) desc,
        id
      """;

  private final Database database;
  private final Inserts inserts;
  private final Viewer viewer;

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
  public List<Long> idsBestFirst(long questionId) {
    return database.numbers(BEST_FIRST, questionId);
  }

  public Stretch<Answer> oldestFirst(long questionId, PageRequest request) {
    long first = request.after().orElse(Long.MIN_VALUE);
    List<Answer> rows =
        database.inTransaction(
            () ->
                find("questionId = ?1 and id > ?2", Sort.by("id"), questionId, first)
                    .range(0, request.limit())
                    .list());
    return request.cut(rows, answer -> answer.id);
  }

  void requireQuestion(long id) {
    if (database.numbers("select id from public.question where id = ?", id).isEmpty()) {
      throw Refusal.notFound("question " + id);
    }
  }

  public Answer edit(long questionId, long id, AnswerDraft draft, @Nullable String ifMatch) {
    return database.inTransaction(
        () -> {
          Answer answer = changeable(questionId, id, ifMatch);
          answer.email = Objects.requireNonNullElse(draft.email(), answer.email);
          answer.text = draft.text();
          flush();
          return answer;
        });
  }

  public void remove(long questionId, long id, @Nullable String ifMatch) {
    database.inTransaction(() -> delete("id", changeable(questionId, id, ifMatch).id));
  }

  private Answer changeable(long questionId, long id, @Nullable String ifMatch) {
    Answer answer = existing(questionId, id, LockModeType.PESSIMISTIC_WRITE);
    viewer.requireMayChange(answer.email);
    answer.requireMatch(ifMatch);
    return answer;
  }

  private Answer existing(long questionId, long id, LockModeType lock) {
    return findByIdOptional(id, lock)
        .filter(answer -> answer.questionId == questionId)
        .orElseThrow(() -> Refusal.notFound("answer " + id + " to question " + questionId));
  }
}
