package io.askwire.router.relay;

import com.google.common.base.Stopwatch;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.CapturedRow;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.jdbi.v3.core.Handle;

/** Counts a snapshot's rows, and reports them every other second. */
final class SnapshotProgress {
  private static final Duration REPORT_EVERY = Duration.ofSeconds(2);

  private final CaptureStatus status;
  private final Stopwatch sinceReport = Stopwatch.createUnstarted();
  // With snapshot.max.threads, tables' rows come mixed.
  private final Map<String, Long> rowsByTable = new HashMap<>();

  SnapshotProgress(CaptureStatus status) {
    this.status = status;
  }

  /** Returns the row's number in its table. */
  long count(CapturedRow row) {
    Struct source = row.envelope().getStruct("source");
    String table = source.getString("schema") + "." + source.getString("table");
    long rows = rowsByTable.merge(table, 1L, Long::sum);
    boolean isLast = source.getString("snapshot").startsWith("last");
    if (isLast || sinceReport.elapsed().compareTo(REPORT_EVERY) >= 0) {
      String rest = isLast ? ", done" : ofAbout(row.ledger(), source, rows);
      status.set(
          CaptureStatus.State.LOADING,
          String.format(
              Locale.ENGLISH, "sending the snapshot of %s: %,d rows%s", table, rows, rest));
      sinceReport.reset().start();
    }
    return rows;
  }

  void startOver() {
    rowsByTable.clear();
    sinceReport.reset().start();
  }

  /** PostgreSQL's estimate, unless the rows sent have already passed it. */
  private static String ofAbout(Handle ledger, Struct source, long rows) {
    return ledger
        .select(
            "SELECT reltuples::bigint FROM pg_class WHERE oid = to_regclass(format('%I.%I', ?::text, ?::text))",
            source.getString("schema"), source.getString("table"))
        .mapTo(long.class)
        .findOne()
        .filter(estimate -> estimate > rows)
        .map(estimate -> String.format(Locale.ENGLISH, " of about %,d", estimate))
        .orElse("");
  }
}
