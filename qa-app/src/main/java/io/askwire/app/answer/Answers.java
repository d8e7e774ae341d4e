package io.askwire.app.answer;

import io.askwire.app.database.Database;
import io.askwire.app.database.Failure;
import io.askwire.app.http.Refusal;
import io.askwire.app.post.Inserts;
import io.askwire.app.post.NewRow;
import io.askwire.app.post.Page;
import io.askwire.app.post.PageRequest;
import io.askwire.app.settings.Settings;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import io.quarkus.panache.common.Sort;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import org.jspecify.annotations.Nullable;

/** The stored answers, each reached only through its own question. */
@Singleton
public class Answers implements PanacheRepository<Answer> {
  private final Database database;
  private final Inserts inserts;
  private final Settings settings;

  Answers(Database database, Inserts inserts, Settings settings) {
    this.database = database;
    this.inserts = inserts;
    this.settings = settings;
  }

  AnswerView add(long questionId, AnswerDraft draft, @Nullable String key) {
    NewRow row =
        NewRow.of("answer", "question_id, email, text", questionId, draft.email(), draft.text());
    try {
      return AnswerView.of(questionId, draft, inserts.store(row, key));
    } catch (RuntimeException failed) {
      throw Failure.of(failed) == Failure.PARENT_MISSING
          ? Refusal.notFound("question " + questionId)
          : failed;
    }
  }

  AnswerView read(long questionId, long id) {
    return database.inTransaction(() -> AnswerView.of(existing(questionId, id, LockModeType.NONE)));
  }

  Page<AnswerView> browse(long questionId, PageRequest request) {
    return database.inTransaction(
        () -> {
          Page<AnswerView> page = oldestFirst(questionId, request);
          if (page.items().isEmpty() && !questionExists(questionId)) {
            throw Refusal.notFound("question " + questionId);
          }
          return page;
        });
  }

  /** Runs in the caller's transaction. */
  public Page<AnswerView> oldestFirst(long questionId, PageRequest request) {
    var query =
        request.after().isPresent()
            ? find("questionId = ?1 and id > ?2", Sort.by("id"), questionId, request.after().get())
            : find("questionId = ?1", Sort.by("id"), questionId);
    return request.read(
        query, AnswerView::of, settings.link("/question/" + questionId + "/answer"));
  }

  AnswerView edit(long questionId, long id, AnswerDraft draft) {
    return database.inTransaction(
        () -> {
          Answer answer = existing(questionId, id, LockModeType.PESSIMISTIC_WRITE);
          answer.email = draft.email();
          answer.text = draft.text();
          flush();
          return AnswerView.of(answer);
        });
  }

  void remove(long questionId, long id) {
    if (database.inTransaction(() -> delete("questionId = ?1 and id = ?2", questionId, id)) == 0) {
      throw unknown(questionId, id);
    }
  }

  private Answer existing(long questionId, long id, LockModeType lock) {
    return findByIdOptional(id, lock)
        .filter(answer -> answer.questionId == questionId)
        .orElseThrow(() -> unknown(questionId, id));
  }

  private boolean questionExists(long questionId) {
    return getEntityManager()
            .createQuery("select count(*) from Question where id = ?1", Long.class)
            .setParameter(1, questionId)
            .getSingleResult()
        > 0;
  }

  private static Refusal unknown(long questionId, long id) {
    return Refusal.notFound("answer " + id + " to question " + questionId);
  }
}
