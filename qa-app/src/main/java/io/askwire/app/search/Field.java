package io.askwire.app.search;

import io.askwire.app.database.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a search looks. Ranking reads every match, and a common word has hundreds of thousands, so
 * each field puts forward a bounded number. Headings have their own, so that the posts that merely
 * mention a word cannot crowd out those about it.
 */
enum Field {
  HEADING("question_words", "question_id", "null::bigint", "heading", 1),
  QUESTION("question_words", "question_id", "null::bigint", "words", 0),
  ANSWER("answer_words", "answer_id", "answer_id", "words", 0);

  private static final int CANDIDATES = 400;
  private static final int NEWEST = 2_000;
  private static final int ENOUGH_QUESTIONS = CANDIDATES / 4;
  private static final int ROUNDS = 10;

  /** A tenth of the newest posts tells whether all of them would fill a round. */
  private static final int SAMPLE_DIVISOR = 10;

  private final String amongSample;
  private final String amongNewest;
  private final String amongAll;

  Field(String table, String key, String answerId, String column, int bonus) {
    String select =
        """
        select question_id, %s, %s + ts_rank(%s, ?::tsquery, 1) from %%s post
        where %3$s @@ ?::tsquery and question_id <> all (?) limit %s
        """
            .formatted(answerId, bonus, column, CANDIDATES);
    String newest =
        "(select * from askwire_app.%s order by %s desc limit %%s)".formatted(table, key);
    amongSample =
        "select 1 from %s post where %s @@ ?::tsquery limit %s"
            .formatted(
                newest.formatted(NEWEST / SAMPLE_DIVISOR), column, CANDIDATES / SAMPLE_DIVISOR);
    amongNewest = select.formatted(newest.formatted(NEWEST));
    amongAll = select.formatted("askwire_app." + table);
  }

  List<Match> candidates(Sql sql, String query) throws SQLException {
    List<Match> found = new ArrayList<>();
    long[] questions = {};
    boolean common = sql.numbers(amongSample, query).size() == CANDIDATES / SAMPLE_DIVISOR;
    // One long thread may fill a round, and then the next looks past it.
    for (int round = 0; round < ROUNDS && questions.length < ENOUGH_QUESTIONS; round++) {
      // The index lists all of a word's posts before it gives one, so a common word avoids it.
      List<Match> last = common ? matches(sql, amongNewest, query, questions) : List.of();
      if (last.size() < CANDIDATES) {
        found.addAll(last);
        last = matches(sql, amongAll, query, questions);
      }
      found.addAll(last);
      if (last.size() < CANDIDATES) {
        break;
      }
      if (!common) {
        // The index has left some out, and those may be the newest.
        found.addAll(matches(sql, amongNewest, query, questions));
      }
      questions = found.stream().mapToLong(Match::questionId).distinct().toArray();
    }
    return found;
  }

  private static List<Match> matches(Sql sql, String among, String query, long[] passedOver)
      throws SQLException {
    return sql.rows(Field::match, among, query, query, passedOver);
  }

  private static Match match(ResultSet row) throws SQLException {
    return new Match(row.getLong(1), row.getObject(2, Long.class), row.getDouble(3));
  }
}
