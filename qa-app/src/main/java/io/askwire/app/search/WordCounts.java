package io.askwire.app.search;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** About how many posts have each common word, as the database's statistics say. */
final class WordCounts {
  private static final Duration KEPT = Duration.ofSeconds(30);
  private static final String COMMON =
      """
      select word, sum(share * reltuples)::bigint
      from pg_stats join pg_class on oid = format('%I.%I', schemaname, tablename)::regclass,
        unnest(most_common_elems::text::text[], most_common_elem_freqs) common (word, share)
      where schemaname = 'askwire_app' and tablename in ('question_words', 'answer_words') and attname = 'words'
        and word is not null
      group by word
      """;

  private volatile Map<String, Long> counts = Map.of();
  private volatile Instant readAt = Instant.MIN;

  /** At most how many posts match the clause. Of a word that is not common, none is assumed. */
  long postsWith(String clause, Sql sql) throws SQLException {
    if (readAt.isBefore(Instant.now().minus(KEPT))) {
      counts =
          sql.rows(row -> Map.entry(row.getString(1), row.getLong(2)), COMMON).stream()
              .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
      readAt = Instant.now();
    }
    LongStream each =
        Query.lexemesIn(clause).stream().mapToLong(word -> counts.getOrDefault(word, 0L));
    return clause.contains("|") ? each.sum() : each.min().orElse(0);
  }
}
