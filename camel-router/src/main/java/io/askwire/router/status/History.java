package io.askwire.router.status;

import io.askwire.router.delivery.ChannelHealth;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.result.ResultIterable;
import org.jspecify.annotations.Nullable;

/** Finds out what became of messages. A relay has neither rules nor questions. */
public interface History {
  /**
   * Up to 50 items, newest first.
   *
   * @param next the {@code before} of the following page; null on the last
   */
  record Page<T>(List<T> items, @Nullable Long next) {
    private static final int SIZE = 50;
    public static final String NEWEST_FIRST = " ORDER BY id DESC LIMIT " + (SIZE + 1);

    public static <T> Page<T> read(ResultIterable<T> query, Function<T, Long> id) {
      List<T> rows = query.list();
      return rows.size() > SIZE
          ? new Page<>(rows.subList(0, SIZE), id.apply(rows.get(SIZE - 1)))
          : new Page<>(rows, null);
    }
  }

  /**
   * A message and what became of it.
   *
   * @param failures the last ten, oldest first
   */
  record MessageView(
      long id,
      String messageId,
      String channel,
      String state,
      @Nullable String rule,
      @Nullable String change,
      @Nullable Long question,
      @Nullable String recipient,
      String summary,
      @Nullable Instant committedAt,
      int attempts,
      @Nullable Instant lastAttemptAt,
      @Nullable String lastReply,
      @Nullable Instant nextAttemptAt,
      List<ChannelHealth.Failure> failures) {}

  /**
   * A change on which a rule failed.
   *
   * @param missed the first 20 of those whom the rule did not tell
   * @param served for how many of its audience it did run; null for a rule without an audience
   */
  record ParkedChangeView(
      long id,
      String rule,
      String change,
      long question,
      String title,
      String error,
      List<String> missed,
      int missedCount,
      @Nullable Integer served,
      @Nullable Instant parkedAt,
      @Nullable Instant discardedAt) {}

  /** A question as the router last saw it. */
  record QuestionView(long id, String title, String email, int answerCount, int peakAnswerCount) {}

  Page<MessageView> messages(Lookup lookup);

  default Page<ParkedChangeView> parkedChanges(Lookup lookup) {
    return new Page<>(List.of(), null);
  }

  /** What a person has muted, in words. */
  default List<String> mutes(String address) {
    return List.of();
  }

  default Optional<QuestionView> question(long id) {
    return Optional.empty();
  }
}
