package io.askwire.app.answer;

import io.askwire.app.post.Post;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A row of the table {@code answer}. */
@Entity
@Table(name = "answer")
public class Answer extends Post {
  @Column(name = "question_id", updatable = false)
  public long questionId;
}
