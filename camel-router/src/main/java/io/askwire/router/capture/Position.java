package io.askwire.router.capture;

/**
 * A place in the log: after the commit that ends at {@code commitLsn}, and after {@code rows} rows
 * of the transaction that commits next. Rows' own LSNs will not do: a COPY repeats them, and
 * interleaved transactions deliver them out of order.
 */
record Position(long commitLsn, long rows) {
  /** Where the stream is once it reports that commit as the last whole one. */
  Position afterCommit(long lsn) {
    return lsn > commitLsn ? new Position(lsn, 0) : this;
  }

  Position afterRow() {
    return new Position(commitLsn, rows + 1);
  }

  boolean isAfter(Position other) {
    return commitLsn == other.commitLsn ? rows > other.rows : commitLsn > other.commitLsn;
  }
}
