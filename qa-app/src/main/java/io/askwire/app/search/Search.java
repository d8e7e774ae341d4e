package io.askwire.app.search;

import io.askwire.app.database.Database;
import io.askwire.app.database.Sql;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds questions by what their threads say. Any text is a valid query. */
@Singleton
public class Search {

  public static final int MAX_HITS = 1_000;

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
      where tsvector_to_array(askwire_app.words_of(word)) && ?::text[]
      """;

  private final Database database;

  private final WordCounts counts = new WordCounts();

  /**
   * One page of hits, best first.
   *
   * @param total how many threads match
   * @param isCounted false if that is only how many were found before the search stopped
   */
  public record Results(List<Hit> hits, long total, boolean isCounted) {}

  Search(Database database) {
    this.database = database;
  }

  /** Looks among the questions of the scope, or with null, among all. */
  public Results find(String text, @Nullable List<Long> scope, long offset, int limit) {
    Typed typed = Typed.of(text);
    return database.avoidingScans(
        sql -> {
          Query query = Query.of(typed, sql);
          if (query.clauses().isEmpty()) {
            return new Results(List.of(), 0, true);
          }
          Threads.Found found = new Threads(sql, counts).matching(query, scope);
          List<Match> ranked = new Ranking(sql, query).best(found, scope);
          List<Match> page = ranked.stream().skip(offset).limit(limit).toList();
          return new Results(
              withSnippets(sql, new Sought(typed, query), page),
              Math.max(found.ids().size(), ranked.size()),
              found.isAll());
        });
  }

  private static List<Hit> withSnippets(Sql sql, Sought wanted, List<Match> matches)
      throws SQLException {
    List<Snippet> snippets =
        sql.rows(
            row -> new Snippet(row.getString(1), wanted),
            TEXTS,
            matches.stream().map(Match::questionId).toArray(Long[]::new),
            matches.stream().map(Match::answerId).toArray(Long[]::new));
    Set<String> marked = formsOf(wanted, snippets, sql);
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
  private static Set<String> formsOf(Sought wanted, List<Snippet> snippets, Sql sql)
      throws SQLException {
    String[] likely =
        snippets.stream().flatMap(Snippet::likelyWords).distinct().toArray(String[]::new);
    Set<String> forms =
        new HashSet<>(sql.strings(SAME_STEMS, likely, wanted.lexemes().toArray(String[]::new)));
    forms.addAll(wanted.runs());
    return forms;
  }
}
