package io.askwire.app.search;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds questions by what they or their answers say. Any text is a valid query. */
@Singleton
public class Search {
  /** A scan that hopes to fill its limit early reads the whole table when the planner is wrong. */
  private static final String USE_THE_INDEX =
      "select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)";

  private static final String TEXTS =
      """
      select left(coalesce(
        (select text from public.answer where id = hit.answer_id),
        (select text from public.question where id = hit.question_id), ''), 100000)
      from unnest(?::bigint[], ?::bigint[]) with ordinality hit (question_id, answer_id, place)
      order by place
      """;

  private static final String SAME_STEMS =
      """
      select word from unnest(?::text[]) word
      where tsvector_to_array(askwire_app.words_of(word))
        && (select tsvector_to_array(askwire_app.words_of(?)))
      """;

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

  private interface Lookup<T> {
    List<T> in(Rows rows) throws SQLException;
  }

  private final Database database;

  Search(Database database) {
    this.database = database;
  }

  /** One hit for each question, best first. */
  public List<Hit> find(String typed, int offset, int limit) {
    Typed wanted = Typed.of(typed);
    return lookUp(
        rows ->
            withSnippets(
                rows, wanted, ranked(rows, wanted).stream().skip(offset).limit(limit).toList()));
  }

  /** The ids of questions with a title like this one, whose last word may be half typed. */
  public List<Long> similar(String title, int limit) {
    List<String> words = Typed.of(title).words();
    String last = words.isEmpty() ? "" : words.get(words.size() - 1);
    String prefix = last.length() < SHORTEST_PREFIX ? "" : last;
    return lookUp(
        rows -> rows.of(SIMILAR, row -> row.getLong(1), String.join(" ", words), prefix, limit));
  }

  private <T> List<T> lookUp(Lookup<T> lookup) {
    return database.withConnection(
        connection -> {
          connection.setAutoCommit(false);
          try {
            Rows rows = new Rows(connection);
            rows.of(USE_THE_INDEX, row -> true);
            return lookup.in(rows);
          } finally {
            connection.setAutoCommit(true);
          }
        });
  }

  private static List<Match> ranked(Rows rows, Typed wanted) throws SQLException {
    String query =
        rows.of(
                "select websearch_to_tsquery('english', ?)",
                row -> row.getString(1),
                wanted.query())
            .get(0);
    if (query.isEmpty()) {
      return List.of();
    }
    Map<Long, Match> best = new HashMap<>();
    for (Field field : Field.values()) {
      for (Match match : field.candidates(rows, query)) {
        best.merge(match.questionId(), match, Match::orBetter);
      }
    }
    return best.values().stream().sorted(Match.BEST_FIRST).toList();
  }

  private static List<Hit> withSnippets(Rows rows, Typed wanted, List<Match> matches)
      throws SQLException {
    List<Snippet> snippets =
        rows.of(
            TEXTS,
            row -> new Snippet(row.getString(1)),
            matches.stream().map(Match::questionId).toArray(Long[]::new),
            matches.stream().map(Match::answerId).toArray(Long[]::new));
    Set<String> marked = formsOf(wanted, snippets, rows);
    return IntStream.range(0, matches.size())
        .mapToObj(
            i ->
                new Hit(
                    matches.get(i).questionId(),
                    matches.get(i).answerId(),
                    snippets.get(i).marking(marked)))
        .toList();
  }

  /** Has PostgreSQL stem only the words that start like a wanted one: ts_headline stems all. */
  private static Set<String> formsOf(Typed wanted, List<Snippet> snippets, Rows rows)
      throws SQLException {
    Set<String> starts = wanted.words().stream().map(Search::start).collect(Collectors.toSet());
    String[] likely =
        snippets.stream()
            .flatMap(Snippet::words)
            .filter(word -> starts.contains(start(word)))
            .distinct()
            .toArray(String[]::new);
    return Set.copyOf(rows.of(SAME_STEMS, row -> row.getString(1), likely, wanted.query()));
  }

  private static String start(String word) {
    return word.substring(0, Math.min(2, word.length())).toLowerCase(Locale.ROOT);
  }
}
