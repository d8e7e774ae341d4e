package io.askwire.app.question;

import io.askwire.app.answer.Answers;
import io.askwire.app.database.Database;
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
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored questions. */
@Singleton
public class Questions implements PanacheRepository<Question> {
  /** Unlike {@code like}, {@code locate} gives no character a meaning. */
  private static final String CONTAINS_PHRASE =
      "(locate(lower(:phrase), lower(text)) > 0 or locate(lower(:phrase), lower(title)) > 0)";

  private final Database database;
  private final Inserts inserts;
  private final Answers answers;
  private final Settings settings;

  Questions(Database database, Inserts inserts, Answers answers, Settings settings) {
    this.database = database;
    this.inserts = inserts;
    this.answers = answers;
    this.settings = settings;
  }

  QuestionView add(QuestionDraft draft, @Nullable String key) {
    NewRow row =
        NewRow.of("question", "email, title, text", draft.email(), draft.title(), draft.text());
    return QuestionView.asked(draft, inserts.store(row, key));
  }

  QuestionView read(long id) {
    return database.inTransaction(() -> withAnswers(existing(id, LockModeType.NONE)));
  }

  /** An empty phrase matches every question. */
  Page<QuestionView> newestFirst(String phrase, PageRequest request) {
    List<String> conditions = new ArrayList<>();
    Map<String, Object> values = new HashMap<>();
    request
        .after()
        .ifPresent(
            after -> {
              conditions.add("id < :after");
              values.put("after", after);
            });
    if (!phrase.isEmpty()) {
      conditions.add(CONTAINS_PHRASE);
      values.put("phrase", phrase);
    }
    String where = String.join(" and ", conditions);
    String search =
        phrase.isEmpty() ? "" : "?q=" + URLEncoder.encode(phrase, StandardCharsets.UTF_8);
    URI list = settings.link("/question" + search);
    return database.inTransaction(
        () -> request.read(find(where, Sort.descending("id"), values), QuestionView::listed, list));
  }

  QuestionView edit(long id, QuestionDraft draft) {
    return database.inTransaction(
        () -> {
          Question question = existing(id, LockModeType.PESSIMISTIC_WRITE);
          question.revise(draft);
          flush();
          return withAnswers(question);
        });
  }

  void remove(long id) {
    if (database.inTransaction(() -> delete("id", id)) == 0) {
      throw Refusal.notFound("question " + id);
    }
  }

  private Question existing(long id, LockModeType lock) {
    return findByIdOptional(id, lock).orElseThrow(() -> Refusal.notFound("question " + id));
  }

  private QuestionView withAnswers(Question question) {
    return QuestionView.answered(
        question, answers.oldestFirst(question.id, PageRequest.LARGEST_FIRST));
  }
}
