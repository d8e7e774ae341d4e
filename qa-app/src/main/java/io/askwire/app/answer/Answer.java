package io.askwire.app.answer;

import io.askwire.app.post.Post;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.List;
import org.hibernate.annotations.Formula;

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

  @Override
  public String kind() {
    return "answer";
  }

  @Override
  public long score() {
    return score;
  }

  @Override
  protected List<?> content() {
    return List.of(text);
  }
}
