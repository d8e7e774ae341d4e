package io.askwire.router.resync;

import io.askwire.router.capture.Recovery;
import io.askwire.router.capture.UnreadableRow;
import io.askwire.router.support.Sql;
import java.time.Clock;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/** The router's side of a resync. */
record PostRecovery(Clock clock) implements Recovery {
  @Override
  public void recordUnreadable(Handle ledger, String publication, UnreadableRow row) {
    ledger.execute(
        "UPDATE router.publication SET unreadable_row = ? WHERE name = ?",
        row.getMessage(),
        publication);
  }

  @Override
  public boolean isRequested(Handle ledger) {
    return Sql.holds(ledger, "EXISTS (SELECT FROM router.resync WHERE finished_at IS NULL)");
  }

  /** The differences add to the counts and take from them, so these must be right to start with. */
  @Override
  public void prepare(Handle ledger) {
    ledger.execute(
        """
        INSERT INTO router.question AS old (id, live, answer_count, peak_answer_count)
        SELECT id, false, coalesce(count, 0), coalesce(count, 0)
        FROM (SELECT question_id AS id, count(*) FROM router.answer GROUP BY 1) counted
          FULL JOIN router.question USING (id)
        WHERE answer_count IS DISTINCT FROM coalesce(count, 0)
        ON CONFLICT (id) DO UPDATE SET answer_count = excluded.answer_count,
          peak_answer_count = greatest(old.peak_answer_count, excluded.answer_count)
        """);
  }

  @Override
  public Stream<SourceRecord> missedRows(Handle snapshot) {
    return new Differences(snapshot, clock.instant()).rows();
  }

  @Override
  public void count(Handle ledger, int rows) {
    ledger.execute(
        "UPDATE router.resync SET changes = changes + ? WHERE finished_at IS NULL", rows);
  }

  @Override
  public void finish(Handle ledger) {
    ledger.execute(
        "UPDATE router.resync SET finished_at = now(), error = NULL WHERE finished_at IS NULL");
  }

  @Override
  public void fail(Handle ledger, String reason) {
    ledger.execute("UPDATE router.resync SET error = ? WHERE finished_at IS NULL", reason);
  }
}
