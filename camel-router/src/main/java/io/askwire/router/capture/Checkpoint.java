package io.askwire.router.capture;

import org.jspecify.annotations.Nullable;

/**
 * How far a capture has come.
 *
 * @param generation tells this slot's positions from those of an earlier slot
 * @param position null until the existing rows have been loaded
 */
record Checkpoint(String generation, @Nullable Position position) {
  /** An id that no other row has, and that this row has again when it is replayed. */
  String idOf(Position row) {
    return generation + "-" + Long.toHexString(row.commitLsn()) + "-" + row.rows();
  }
}
