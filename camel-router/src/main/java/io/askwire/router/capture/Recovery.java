package io.askwire.router.capture;

import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/** Works out, from the tables as they are, the changes that the log can no longer give. */
public interface Recovery {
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
