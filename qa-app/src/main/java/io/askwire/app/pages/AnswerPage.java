package io.askwire.app.pages;

import io.askwire.app.answer.Answer;
import io.askwire.app.answer.Answers;
import io.askwire.app.post.SizeLimit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a question's answers, best first. Pages count from 1. */
public record AnswerPage(List<Answer> items, int number, int last) {
  private static final int SIZE = 30;

  /** The page that has the answer sought or, failing that, the one nearest to the number. */
  static AnswerPage read(Answers answers, long questionId, int number, @Nullable Long sought) {
    List<List<Long>> pages = new ArrayList<>();
    List<Answers.Sized> all = answers.bestFirst(questionId);
    int shown = number;
    for (int from = 0; from < all.size() || pages.isEmpty(); ) {
      List<Answers.Sized> next = all.subList(from, Math.min(from + SIZE, all.size()));
      int count = SizeLimit.fitting(next.stream().map(Answers.Sized::bytes).toList());
      List<Long> ids = next.stream().limit(count).map(Answers.Sized::id).toList();
      pages.add(ids);
      shown = sought != null && ids.contains(sought) ? pages.size() : shown;
      from += count;
    }
    shown = Math.max(1, Math.min(shown, pages.size()));
    return new AnswerPage(answers.read(pages.get(shown - 1)), shown, pages.size());
  }
}
