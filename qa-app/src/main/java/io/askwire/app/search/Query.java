package io.askwire.app.search;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A search in PostgreSQL's terms.
 *
 * @param clauses each a {@code tsquery} that some post of a thread must match
 */
record Query(List<String> clauses) {
  private static final Pattern LEXEME = Pattern.compile("'((?:[^']|'')++)'(:\\*)?");

  /** Words such as "the" make no clause. */
  static Query of(Typed typed, Sql sql) throws SQLException {
    Iterator<String> stemmed =
        sql.strings(
                "select phraseto_tsquery('english', askwire_app.fold(term)) from unnest(?::text[]) with ordinality typed (term, place) order by place",
                (Object) typed.terms().stream().map(Typed.Term::text).toArray(String[]::new))
            .iterator();
    List<String> clauses = new ArrayList<>();
    for (List<Typed.Term> group : typed.groups()) {
      List<String> alternatives = new ArrayList<>();
      for (Typed.Term term : group) {
        String words = stemmed.next();
        if (term.unspaced() || !words.isEmpty()) {
          alternatives.add(term.unspaced() ? pairsOf(term.text()) : words);
        }
      }
      if (!alternatives.isEmpty()) {
        clauses.add(joined(alternatives, "|"));
      }
    }
    return new Query(clauses.stream().distinct().toList());
  }

  /** Matches a post that has it all by itself. */
  String all() {
    return joined(clauses, "&");
  }

  /** For ranking, whose cost grows with the square of the words if they are joined by "and". */
  String any() {
    return LEXEME
        .matcher(all())
        .results()
        .map(MatchResult::group)
        .distinct()
        .collect(Collectors.joining(" | "));
  }

  static List<String> lexemesIn(String query) {
    return LEXEME.matcher(query).results().map(lexeme -> lexeme.group(1)).toList();
  }

  private static String pairsOf(String run) {
    return run.length() == 1
        ? "'" + run + "':*"
        : IntStream.range(1, run.length())
            .mapToObj(end -> "'" + run.substring(end - 1, end + 1) + "'")
            .collect(Collectors.joining(" & "));
  }

  private static String joined(List<String> queries, String operator) {
    return queries.stream().collect(Collectors.joining(") " + operator + " (", "(", ")"));
  }
}
