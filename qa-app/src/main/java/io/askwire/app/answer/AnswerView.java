package io.askwire.app.answer;

import io.askwire.app.post.Stored;
import java.time.Instant;

/** An answer as the API shows it. */
public record AnswerView(
    long id, long questionId, String email, String text, Instant createdAt, Instant updatedAt) {

  static AnswerView of(Answer answer) {
    return new AnswerView(
        answer.id,
        answer.questionId,
        answer.email,
        answer.text,
        answer.createdAt,
        answer.updatedAt);
  }

  static AnswerView of(long questionId, AnswerDraft draft, Stored stored) {
    return new AnswerView(
        stored.id(),
        questionId,
        draft.email(),
        draft.text(),
        stored.createdAt(),
        stored.createdAt());
  }
}
