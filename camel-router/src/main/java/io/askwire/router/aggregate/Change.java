package io.askwire.router.aggregate;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule gets as its body: one thing that happened to a question or to one of its answers.
 *
 * @param id unique, and the same if the change is read again
 * @param type one of {@link #TYPES}
 * @param time when it was committed
 * @param answer null unless an answer is the cause
 * @param answerCount the question's live answers after the change
 * @param link the question's URL
 */
public record Change(
    String id,
    String type,
    Instant time,
    Question question,
    @Nullable Answer answer,
    int answerCount,
    String link) {
  public static final String QUESTION_CREATED = "question.created";
  public static final String QUESTION_EDITED = "question.edited";
  public static final String QUESTION_DELETED = "question.deleted";
  public static final String QUESTION_RESTORED = "question.restored";

  /** The question has more live answers than ever before, so each count comes once in its life. */
  public static final String QUESTION_PEAKED = "question.peaked";

  public static final String ANSWER_CREATED = "answer.created";
  public static final String ANSWER_EDITED = "answer.edited";
  public static final String ANSWER_ACCEPTED = "answer.accepted";
  public static final String ANSWER_DELETED = "answer.deleted";
  public static final String ANSWER_RESTORED = "answer.restored";

  public static final List<String> TYPES =
      List.of(
          QUESTION_CREATED,
          QUESTION_EDITED,
          QUESTION_DELETED,
          QUESTION_RESTORED,
          QUESTION_PEAKED,
          ANSWER_CREATED,
          ANSWER_EDITED,
          ANSWER_ACCEPTED,
          ANSWER_DELETED,
          ANSWER_RESTORED);

  public static boolean hasAnswer(String type) {
    return type.startsWith("answer.") || type.equals(QUESTION_PEAKED);
  }

  /** For a template that serves both a new post and an edit. */
  public boolean edited() {
    return type.endsWith(".edited");
  }
}
