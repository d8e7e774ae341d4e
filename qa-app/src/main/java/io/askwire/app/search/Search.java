package io.askwire.app.search;

import io.askwire.app.database.Database;
import io.askwire.app.database.Sql;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds questions by what they or their answers say. Any text is a valid query. */
@Singleton
public class Search {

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

  private final Database database;

  Search(Database database) {
    this.database = database;
  }

  /** One hit for each question, best first. */
  public List<Hit> find(String typed, int offset, int limit) {
    Typed wanted = Typed.of(typed);
    return database.avoidingScans(
        sql ->
            withSnippets(
                sql, wanted, ranked(sql, wanted).stream().skip(offset).limit(limit).toList()));
  }

  private static List<Match> ranked(Sql sql, Typed wanted) throws SQLException {
    String query = sql.strings("select websearch_to_tsquery('english', ?)", wanted.query()).get(0);
    if (query.isEmpty()) {
      return List.of();
    }
    Map<Long, Match> best = new HashMap<>();
    for (Field field : Field.values()) {
      for (Match match : field.candidates(sql, query)) {
        best.merge(match.questionId(), match, Match::orBetter);
      }
    }
    return best.values().stream().sorted(Match.BEST_FIRST).toList();
  }

  private static List<Hit> withSnippets(Sql sql, Typed wanted, List<Match> matches)
      throws SQLException {
    Set<String> initials = wanted.words().stream().map(Word::initials).collect(Collectors.toSet());
    List<Snippet> snippets =
        sql.rows(
            row -> new Snippet(row.getString(1), initials),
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
  private static Set<String> formsOf(Typed wanted, List<Snippet> snippets, Sql sql)
      throws SQLException {
    String[] likely =
        snippets.stream().flatMap(Snippet::likelyWords).distinct().toArray(String[]::new);
    return Set.copyOf(sql.strings(SAME_STEMS, likely, wanted.query()));
  }
}
