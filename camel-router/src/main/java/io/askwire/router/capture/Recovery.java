package io.askwire.router.capture;

import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/** Works out, from the tables as they are, the changes that the log can no longer give. */
public interface Recovery {
  /** Makes the row a gap that {@link Source#findGap} reports, to every process, until a resync. */
  void recordUnreadable(Handle ledger, String publication, UnreadableRow row);

  /** True while an operator's request is open. */
  boolean isRequested(Handle ledger);

  /** Comes first, in a transaction of its own. */
  void prepare(Handle ledger);

  /** The rows that turn what the ledger knows into what the tables hold in this snapshot. */
  Stream<SourceRecord> missedRows(Handle snapshot);

  /** In the transaction that commits those rows. */
  void count(Handle ledger, int rows);

  /** In the transaction that moves the checkpoint to the new slot. */
  void finish(Handle ledger);

  void fail(Handle ledger, String reason);
}
