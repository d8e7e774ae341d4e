package io.askwire.app.question;

import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import io.askwire.app.post.Titles;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.List;
import java.util.Objects;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code question}. */
@Entity
@Table(name = "question")
public class Question extends Post {
  public @Nullable String title;

  @JdbcTypeCode(SqlTypes.ARRAY)
  String[] tags = {};

  @Formula(
      "imported_score + (select coalesce(sum(v.value), 0) from askwire_app.vote v where v.question_id = id)")
  long score;

  @Formula("(select count(*) from public.answer a where a.question_id = id)")
  public long answerCount;

  @Formula("(select a.id from public.answer a where a.question_id = id and a.accepted)")
  public @Nullable Long acceptedAnswerId;

  @Formula(
      "(select coalesce(r.replaced_by, '') from askwire_app.revision r where r.question_id = id order by r.id desc limit 1)")
  @Nullable String lastEditor;

  public String shownTitle() {
    return Titles.shown(title, text);
  }

  public List<String> tagNames() {
    return content().tags();
  }

  @Override
  public PostId postId() {
    return PostId.ofQuestion(id);
  }

  @Override
  public @Nullable String lastEditor() {
    return lastEditor;
  }

  @Override
  public long score() {
    return score;
  }

  @Override
  public Content content() {
    return Content.ofQuestion(title, text, tags);
  }

  /** Afterwards it is shown with exactly this title, even if that is no longer the first line. */
  void show(Content content) {
    text = content.text();
    if (!shownTitle().equals(content.title())) {
      title = content.title().isEmpty() ? null : content.title();
    }
    if (!tagNames().equals(content.tags())) {
      tag(content.tags());
    }
  }

  void revise(QuestionDraft draft) {
    // A client that sends back the title it was shown has not chosen one.
    if (!shownTitle().equals(draft.title())) {
      title = draft.title();
    }
    email = Objects.requireNonNullElse(draft.email(), email);
    text = draft.text();
    tag(draft.tags());
  }

  void tag(@Nullable List<String> names) {
    if (names != null) {
      tags = names.toArray(String[]::new);
    }
  }
}
