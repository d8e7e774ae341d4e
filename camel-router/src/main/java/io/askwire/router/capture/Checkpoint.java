package io.askwire.router.capture;

import org.jspecify.annotations.Nullable;

/**
 * How far a capture has come.
 *
 * @param generation tells this capture's positions from those of one that was removed
 * @param position null until the existing rows have been loaded
 * @param sequence the number of the last row handled
 */
record Checkpoint(String generation, @Nullable Position position, long sequence) {
  /** An id that no other row has, and that this row has again when it is replayed. */
  String idOf(Position row) {
    return generation + "-" + Long.toHexString(row.commitLsn()) + "-" + row.rows();
  }
}
