package io.askwire.router.aggregate;

import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import io.askwire.router.support.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The aggregates' system of record, read and written in the batch's transaction. */
record AggregateTable(Handle ledger) {
  Optional<Aggregate> find(long id) {
    return ledger
        .select("SELECT * FROM router.question WHERE id = ?", id)
        .map(
            (row, context) ->
                new Aggregate(
                    id,
                    row.getString("text") == null ? null : question(id, row),
                    row.getBoolean("live"),
                    row.getInt("answer_count"),
                    row.getInt("peak_answer_count")))
        .findOne();
  }

  /** The question as it stands now in the application's own table. */
  Optional<Question> findAtSource(long id) {
    return ledger
        .select(
            "SELECT email, title, text, to_json(array_remove(ARRAY(SELECT unnest(tags)), NULL)) tags, imported FROM public.question WHERE id = ?",
            id)
        .map((row, context) -> question(id, row))
        .findOne();
  }

  /**
   * Without the old row, an edit cannot be told from another update, nor a deleted answer's
   * question found.
   */
  void requireWholeRowsInLog() {
    ledger
        .select(
            """
            SELECT relname FROM pg_class
            WHERE oid IN ('public.question'::regclass, 'public.answer'::regclass) AND relreplident <> 'f'
            """)
        .mapTo(String.class)
        .findFirst()
        .ifPresent(
            table -> {
              throw new IllegalStateException(
                  "run ALTER TABLE " + table + " REPLICA IDENTITY FULL");
            });
  }

  long highestId() {
    return ledger
        .select("SELECT max(id) FROM router.question")
        .mapTo(Long.class)
        .findOne()
        .orElse(Long.MIN_VALUE);
  }

  /**
   * Writes the tallies, and of the questions only the given ones: a long text is not sent again. Of
   * a question that is gone, only the peak is kept.
   */
  void save(List<Aggregate> aggregates, Map<Long, Question> newTexts) {
    ledger
        .createUpdate(
            """
            WITH tally AS (
              SELECT * FROM unnest(:id, :live, :count, :peak) AS tally(id, live, count, peak)
            ), emptied AS (
              DELETE FROM router.question WHERE id = ANY (ARRAY(SELECT id FROM tally WHERE NOT live AND peak = 0))
            ), gone AS (
              INSERT INTO router.question (id, live, answer_count, peak_answer_count)
              SELECT * FROM tally WHERE NOT live AND count = 0 AND peak > 0
              ON CONFLICT (id) DO UPDATE SET email = NULL, title = NULL, text = NULL, tags = NULL,
                live = false, answer_count = 0, peak_answer_count = excluded.peak_answer_count
            )
            INSERT INTO router.question AS old
            SELECT id, email, title, text, tags, imported, live, count, peak
            FROM tally LEFT JOIN unnest(:textId, :email, :title, :text, :tags, :imported)
              AS new(id, email, title, text, tags, imported) USING (id)
            WHERE live OR count > 0
            ON CONFLICT (id) DO UPDATE SET
              email = coalesce(excluded.email, old.email),
              title = coalesce(excluded.title, old.title),
              text = coalesce(excluded.text, old.text),
              tags = coalesce(excluded.tags, old.tags),
              imported = coalesce(excluded.imported, old.imported),
              live = excluded.live,
              answer_count = excluded.answer_count,
              peak_answer_count = excluded.peak_answer_count
            """)
        .bind("id", Column.numbers(aggregates, Aggregate::id))
        .bindArray("live", Boolean.class, aggregates.stream().map(Aggregate::live).toList())
        .bind("count", Column.numbers(aggregates, Aggregate::answerCount))
        .bind("peak", Column.numbers(aggregates, Aggregate::peakAnswerCount))
        .bindArray("textId", Long.class, newTexts.keySet())
        .bind("email", Column.text(newTexts.values(), Question::email))
        .bind("title", Column.text(newTexts.values(), Question::title))
        .bind("text", Column.text(newTexts.values(), Question::text))
        .bind("tags", Column.text(newTexts.values(), question -> Json.write(question.tags())))
        .bindArray(
            "imported", Boolean.class, newTexts.values().stream().map(Question::imported).toList())
        .execute();
  }

  void deleteAll() {
    Sql.takingLong(ledger, "DELETE FROM router.question");
  }

  /** The peaks stay: a question's life goes on without its answers. */
  void forgetAnswers() {
    Sql.takingLong(ledger, "DELETE FROM router.question WHERE NOT live");
    Sql.takingLong(ledger, "UPDATE router.question SET answer_count = 0 WHERE answer_count > 0");
  }

  private static Question question(long id, ResultSet row) throws SQLException {
    String text = row.getString("text");
    return new Question(
        id,
        PostConverters.address(row.getString("email")),
        PostConverters.title(row.getString("title"), text),
        text,
        List.of(Json.read(row.getString("tags"), String[].class)),
        row.getBoolean("imported"));
  }
}
