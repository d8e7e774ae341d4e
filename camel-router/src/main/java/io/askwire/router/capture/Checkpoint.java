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
  /**
   * An id that no other row has, and that this row has again when it is replayed. The time tells it
   * from a row that had its position in a log which a failover cut off.
   */
  String idOf(Position row, long committedMicros) {
    return generation
        + "-"
        + Long.toHexString(row.commitLsn())
        + "-"
        + Long.toString(committedMicros, 36)
        + "-"
        + row.rows();
  }
}
