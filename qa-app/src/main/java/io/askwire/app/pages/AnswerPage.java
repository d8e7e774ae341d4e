package io.askwire.app.pages;

import io.askwire.app.answer.Answer;
import io.askwire.app.answer.Answers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a question's answers, best first. Pages count from 1. */
public record AnswerPage(List<Answer> items, int number, int last) {
  private static final int SIZE = 30;

  /** The page that has the answer sought or, failing that, the one nearest to the number. */
  static AnswerPage read(Answers answers, long questionId, int number, @Nullable Long sought) {
    List<Long> ids = answers.idsBestFirst(questionId);
    int last = Math.max(1, (ids.size() + SIZE - 1) / SIZE);
    int position = sought == null ? -1 : ids.indexOf(sought);
    int shown = position >= 0 ? position / SIZE + 1 : Math.max(1, Math.min(number, last));
    List<Long> onPage = ids.subList((shown - 1) * SIZE, Math.min(shown * SIZE, ids.size()));
    return new AnswerPage(answers.read(onPage), shown, last);
  }
}
