package io.askwire.app.answer;

import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code answer}. */
@Entity
@Table(name = "answer")
public class Answer extends Post {
  @Column(name = "question_id", updatable = false)
  public long questionId;

  /** Accepting is no edit, so {@link Acceptance} writes it and leaves {@code updated_at} alone. */
  @Column(updatable = false)
  public boolean accepted;

  @Formula(
      "imported_score + (select coalesce(sum(v.value), 0) from askwire_app.vote v where v.answer_id = id)")
  long score;

  @Formula(
      "(select coalesce(r.replaced_by, '') from askwire_app.revision r where r.answer_id = id order by r.id desc limit 1)")
  @Nullable String lastEditor;

  @Override
  public PostId postId() {
    return new PostId(questionId, id);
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
    return Content.ofAnswer(text);
  }
}
