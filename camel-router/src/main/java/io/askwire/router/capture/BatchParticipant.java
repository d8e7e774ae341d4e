package io.askwire.router.capture;

import org.jdbi.v3.core.Handle;

/**
 * A step of the capture route whose results are committed with the checkpoint. All calls come from
 * the capture thread, and the handle is the one session on which each batch is a transaction.
 */
public interface BatchParticipant {
  /**
   * Capture starts or starts over: whatever is held in memory may be stale or uncommitted.
   *
   * @param afresh true if the tables' existing rows are about to be loaded
   */
  void takeOver(Handle ledger, boolean afresh);

  /**
   * A logical message that the source asked for, in its place among the rows. It is not counted in
   * the checkpoint, and so may come again.
   */
  default void onMessage(Handle ledger, String content) {}

  /** Writes what is still buffered; the transaction commits next. */
  void flush(Handle ledger);

  /** The batch is over. If it did not commit, {@link #takeOver} comes before the next. */
  default void batchEnded() {}
}
