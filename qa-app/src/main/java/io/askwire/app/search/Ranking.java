package io.askwire.app.search;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Orders threads: a title or tags with all the words, then one post with all, then the rest. */
record Ranking(Sql sql, Query query) {
  private static final String TITLED =
      "select question_id from askwire_app.question_words where heading @@ ?::tsquery limit ?";

  /** Of a long thread, a few of the answers that match stand for all. */
  private static final String RANKS =
      """
      with wanted (every, one) as (values (?::tsquery, ?::tsquery))
      select thread, answer_id,
        case when heading @@ every then 2 + ts_rank(heading, one, 1) else 0 end
          + (words @@ every)::int + ts_rank(words, one, 1)
      from wanted, unnest(?::bigint[]) thread, lateral (
        select null::bigint as answer_id, heading, setweight(words, 'D', '{}') as words
        from askwire_app.question_words where question_id = thread
        union all (
          select answer_id, null, words from (
            select answer_id, setweight(words, 'D', '{}') as words
            from askwire_app.answer_words where question_id = thread offset 0) answer
          where words @@ one limit 30)
        offset 0) post
      """;

  /** Of too many threads, those are ranked whose titles match, and the newest. */
  List<Match> best(Threads.Found found, @Nullable List<Long> scope) throws SQLException {
    Stream<Long> titled = Stream.empty();
    if (!found.isAll() || found.ids().size() > Search.MAX_HITS) {
      Set<Long> allowed = scope == null ? null : new HashSet<>(scope);
      titled =
          sql.numbers(TITLED, query.all(), Search.MAX_HITS / 2).stream()
              .filter(id -> allowed == null || allowed.contains(id));
    }
    Long[] threads =
        Stream.concat(titled, found.ids().stream())
            .distinct()
            .limit(Search.MAX_HITS)
            .toArray(Long[]::new);
    Map<Long, Match> best = new HashMap<>();
    sql.rows(
            row -> new Match(row.getLong(1), row.getObject(2, Long.class), row.getDouble(3)),
            RANKS,
            query.all(),
            query.any(),
            threads)
        .forEach(match -> best.merge(match.questionId(), match, Match::orBetter));
    return best.values().stream().sorted(Match.BEST_FIRST).toList();
  }
}
