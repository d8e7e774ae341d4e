package io.askwire.app.search;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads that match each clause, in whichever of their posts. The index lists all of a
 * word's posts before it gives one, so it serves the rarer words. The commonest are looked for in
 * the threads themselves, newest first, until there are enough.
 */
record Threads(Sql sql, WordCounts counts) {
  private static final long MOST_FROM_INDEX = 20_000;
  private static final int MOST_LOOK_UPS = 3;
  private static final int CHUNK = 1_250;
  private static final int MOST_READ = 10_000;

  private static final String FROM_INDEX =
      """
      select question_id from askwire_app.question_words where words @@ ?::tsquery
      union select question_id from askwire_app.answer_words where words @@ ?::tsquery
      """;

  /** {@code setweight} changes nothing, but unpacks a long post once for all the clauses. */
  private static final String AMONG =
      """
      select question_id from (
        select question_id, setweight(words, 'D', '{}') as words from askwire_app.question_words where question_id = any (?)
        union all
        select question_id, setweight(words, 'D', '{}') from askwire_app.answer_words where question_id = any (?)
        offset 0) post
      group by question_id having %s order by question_id desc
      """;

  /**
   * The threads, newest first.
   *
   * @param isAll false if older ones may match too
   */
  record Found(List<Long> ids, boolean isAll) {}

  /**
   * @param scope null for all questions
   */
  Found matching(Query query, @Nullable List<Long> scope) throws SQLException {
    Map<String, Long> posts = new HashMap<>();
    for (String clause : query.clauses()) {
      posts.put(clause, counts.postsWith(clause, sql));
    }
    Deque<String> clauses =
        query.clauses().stream()
            .sorted(Comparator.comparing(posts::get))
            .collect(Collectors.toCollection(ArrayDeque::new));
    Set<Long> candidates = scope == null ? null : new HashSet<>(scope);
    while (!clauses.isEmpty()
        && !isCheaperToRead(candidates, clauses.size())
        && isWorthTheIndex(posts.getOrDefault(clauses.element(), 0L), candidates)) {
      String clause = clauses.remove();
      Set<Long> found = new HashSet<>(sql.numbers(FROM_INDEX, clause, clause));
      if (candidates != null) {
        found.retainAll(candidates);
      }
      candidates = found;
    }
    List<Long> newestFirst =
        candidates == null
            ? sql.numbers(
                "select question_id from askwire_app.question_words order by 1 desc limit ?",
                MOST_READ + 1)
            : candidates.stream().sorted(Comparator.reverseOrder()).toList();
    return clauses.isEmpty()
        ? new Found(newestFirst, true)
        : among(newestFirst, List.copyOf(clauses));
  }

  /**
   * Each look-up goes through all that the index has yet to sort in, while one read serves all
   * clauses.
   */
  private static boolean isCheaperToRead(@Nullable Set<Long> candidates, int clauses) {
    return candidates != null && candidates.size() <= CHUNK && clauses > MOST_LOOK_UPS;
  }

  /** Reading a thread costs about as much as a few dozen entries of the index. */
  private static boolean isWorthTheIndex(long posts, @Nullable Set<Long> candidates) {
    return posts
            <= (candidates == null
                ? MOST_FROM_INDEX
                : Math.min(MOST_FROM_INDEX, 50L * candidates.size()))
        && (candidates == null || !candidates.isEmpty());
  }

  private Found among(List<Long> candidates, List<String> clauses) throws SQLException {
    String statement =
        AMONG.formatted(
            String.join(
                " and ", Collections.nCopies(clauses.size(), "bool_or(words @@ ?::tsquery)")));
    List<Long> found = new ArrayList<>();
    int read = 0;
    for (;
        read < Math.min(candidates.size(), MOST_READ) && found.size() < Search.MAX_HITS;
        read += CHUNK) {
      Object chunk =
          candidates.subList(read, Math.min(read + CHUNK, candidates.size())).toArray(Long[]::new);
      found.addAll(
          sql.numbers(
              statement, Stream.concat(Stream.of(chunk, chunk), clauses.stream()).toArray()));
    }
    return new Found(found, read >= candidates.size());
  }
}
