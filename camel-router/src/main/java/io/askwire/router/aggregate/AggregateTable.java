package io.askwire.router.aggregate;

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
            (row, context) -> {
              String text = row.getString("text");
              return new Aggregate(
                  id,
                  text == null
                      ? null
                      : new Question(id, row.getString("email"), row.getString("title"), text),
                  row.getBoolean("live"),
                  row.getInt("answer_count"),
                  row.getInt("peak_answer_count"));
            })
        .findOne();
  }

  /** The question as it stands now in the application's own table. */
  Optional<Question> findAtSource(long id) {
    return ledger
        .select("SELECT email, title, text FROM public.question WHERE id = ?", id)
        .map(
            (row, context) ->
                PostConverters.question(id, row.getString(1), row.getString(2), row.getString(3)))
        .findOne();
  }

  long highestId() {
    return ledger
        .select("SELECT max(id) FROM router.question")
        .mapTo(Long.class)
        .findOne()
        .orElse(Long.MIN_VALUE);
  }

  /**
   * Writes the tallies, and of the questions only the given ones: a long text is not sent again.
   */
  void save(List<Aggregate> aggregates, Map<Long, Question> newTexts) {
    ledger
        .createUpdate(
            """
            WITH tally AS (
              SELECT * FROM unnest(:id, :live, :count, :peak) AS tally(id, live, count, peak)
            ), emptied AS (
              DELETE FROM router.question WHERE id = ANY (ARRAY(SELECT id FROM tally WHERE NOT live AND count = 0))
            )
            INSERT INTO router.question AS old
            SELECT id, email, title, text, live, count, peak
            FROM tally LEFT JOIN unnest(:textId, :email, :title, :text) AS new(id, email, title, text) USING (id)
            WHERE live OR count > 0
            ON CONFLICT (id) DO UPDATE SET
              email = coalesce(excluded.email, old.email),
              title = coalesce(excluded.title, old.title),
              text = coalesce(excluded.text, old.text),
              live = excluded.live,
              answer_count = excluded.answer_count,
              peak_answer_count = excluded.peak_answer_count
            """)
        .bindArray("id", Long.class, aggregates.stream().map(Aggregate::id).toList())
        .bindArray("live", Boolean.class, aggregates.stream().map(Aggregate::live).toList())
        .bindArray("count", Integer.class, aggregates.stream().map(Aggregate::answerCount).toList())
        .bindArray(
            "peak", Integer.class, aggregates.stream().map(Aggregate::peakAnswerCount).toList())
        .bindArray("textId", Long.class, newTexts.keySet())
        .bindArray("email", String.class, newTexts.values().stream().map(Question::email).toList())
        .bindArray("title", String.class, newTexts.values().stream().map(Question::title).toList())
        .bindArray("text", String.class, newTexts.values().stream().map(Question::text).toList())
        .execute();
  }

  void deleteAll() {
    ledger.execute("DELETE FROM router.question");
  }

  /** The peaks stay: a question's life goes on without its answers. */
  void forgetAnswers() {
    ledger.execute("DELETE FROM router.question WHERE NOT live");
    ledger.execute("UPDATE router.question SET answer_count = 0 WHERE answer_count > 0");
  }
}
