package io.askwire.app.search;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A question, or one of its answers, that holds the words searched for. */
record Match(long questionId, @Nullable Long answerId, double rank) {
  static final Comparator<Match> BEST_FIRST =
      Comparator.comparingDouble(Match::rank).thenComparingLong(Match::questionId).reversed();

  Match orBetter(Match other) {
    return other.rank > rank ? other : this;
  }
}
