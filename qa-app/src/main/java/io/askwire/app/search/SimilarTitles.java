package io.askwire.app.search;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Finds the questions with a title like a given one, whose last word may be half typed. */
@Singleton
public class SimilarTitles {
  /** Each word puts forward some questions, and the fewer it has, the more it counts. */
  private static final String SIMILAR =
      """
      with term as materialized (
        select query, array(
          select question_id from askwire_app.question_words where heading @@ query limit 100) as ids
        from (select distinct on (lexeme)
                (quote_literal(lexeme) || case when unfinished then ':*' else '' end)::tsquery as query
              from (values (?, false), (?, true)) typed (words, unfinished),
                unnest(askwire_app.words_of(words))
              order by lexeme, unfinished desc limit 12) stem),
      candidate as (
        select unnest(ids) as question_id from term
        union (select question_id from askwire_app.question_words
               where heading @@ (select string_agg(query::text, ' & ')::tsquery from term) limit 100))
      select question_id from askwire_app.question_words
      where question_id = any (array(select question_id from candidate))
      order by (select sum(1 / ln(2 + cardinality(ids))) from term where heading @@ query) desc,
        length(heading), question_id desc
      limit ?
      """;

  private static final int SHORTEST_PREFIX = 3;

  private final Database database;

  SimilarTitles(Database database) {
    this.database = database;
  }

  /** The questions' ids, best first. */
  public List<Long> to(String title, int limit) {
    List<String> words = Typed.of(title).terms().stream().map(Typed.Term::text).toList();
    String last = words.isEmpty() ? "" : words.get(words.size() - 1);
    String prefix = last.length() < SHORTEST_PREFIX ? "" : last;
    return database.avoidingScans(
        sql -> sql.numbers(SIMILAR, String.join(" ", words), prefix, limit));
  }
}
