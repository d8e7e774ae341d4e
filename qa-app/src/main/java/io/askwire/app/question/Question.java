package io.askwire.app.question;

import io.askwire.app.post.Post;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.Arrays;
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

  public String shownTitle() {
    return Titles.shown(title, text);
  }

  /** Plain SQL may have stored nulls among them. */
  public List<String> tagNames() {
    return Arrays.stream(tags).filter(Objects::nonNull).toList();
  }

  @Override
  public String kind() {
    return "question";
  }

  @Override
  public long score() {
    return score;
  }

  @Override
  protected List<?> content() {
    return List.of(shownTitle(), text, tagNames());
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
