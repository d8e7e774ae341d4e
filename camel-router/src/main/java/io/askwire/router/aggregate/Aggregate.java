package io.askwire.router.aggregate;

import org.infinispan.protostream.annotations.Proto;
import org.jspecify.annotations.Nullable;

/**
 * A question with the tally of its answers. It holds no answer, so one more costs the same however
 * many there are.
 *
 * @param question null while only answers to it have been seen
 * @param live false before the question's own row is seen, and after it is deleted
 */
@Proto
record Aggregate(
    long id, @Nullable Question question, boolean live, int answerCount, int peakAnswerCount) {
  static Aggregate unseen(long id) {
    return new Aggregate(id, null, false, 0, 0);
  }

  Aggregate asked(Question current) {
    return new Aggregate(id, current, true, answerCount, live ? peakAnswerCount : answerCount);
  }

  /** Its life goes on, so no peak comes twice. */
  Aggregate restored(Question current) {
    return new Aggregate(id, current, true, answerCount, peakAnswerCount);
  }

  /**
   * The question stays while answers do: a cascade deletes them after it, and their changes name
   * it.
   */
  Aggregate deleted() {
    return new Aggregate(id, question, false, answerCount, peakAnswerCount);
  }

  Aggregate withOneMoreAnswer() {
    return new Aggregate(
        id, question, live, answerCount + 1, Math.max(peakAnswerCount, answerCount + 1));
  }

  Aggregate withOneAnswerLess() {
    return new Aggregate(id, question, live, Math.max(answerCount - 1, 0), peakAnswerCount);
  }

  /** True when only the peak is left to remember, in case the question is restored. */
  boolean isGone() {
    return !live && answerCount == 0;
  }

  Aggregate withoutQuestion() {
    return new Aggregate(id, null, live, answerCount, peakAnswerCount);
  }
}
