package io.askwire.router.relay;

import com.google.common.base.Stopwatch;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.capture.CapturedRow;
import java.time.Duration;
import java.util.Locale;
import org.apache.kafka.connect.data.Struct;

/** Counts a snapshot's rows, and reports them every other second. */
final class SnapshotProgress {
  private static final Duration REPORT_EVERY = Duration.ofSeconds(2);

  private final CaptureStatus status;
  private final Stopwatch sinceReport = Stopwatch.createUnstarted();
  private String table = "";
  private long rows;
  private long estimate;

  SnapshotProgress(CaptureStatus status) {
    this.status = status;
  }

  /** Returns the row's number in its table. */
  long count(CapturedRow row) {
    Struct source = row.envelope().getStruct("source");
    String name = source.getString("schema") + "." + source.getString("table");
    if (!name.equals(table)) {
      table = name;
      rows = 0;
      sinceReport.reset().start();
      estimate =
          row.ledger()
              .select(
                  "SELECT reltuples::bigint FROM pg_class WHERE oid = to_regclass(format('%I.%I', ?::text, ?::text))",
                  source.getString("schema"), source.getString("table"))
              .mapTo(long.class)
              .findOne()
              .orElse(0L);
    }
    rows++;
    boolean isLast = source.getString("snapshot").startsWith("last");
    if (isLast || sinceReport.elapsed().compareTo(REPORT_EVERY) >= 0) {
      String ofAbout =
          isLast
              ? ", done"
              : estimate > rows ? String.format(Locale.ENGLISH, " of about %,d", estimate) : "";
      status.set(
          CaptureStatus.State.LOADING,
          String.format(
              Locale.ENGLISH, "sending the snapshot of %s: %,d rows%s", table, rows, ofAbout));
      sinceReport.reset().start();
    }
    return rows;
  }

  void startOver() {
    table = "";
  }
}
