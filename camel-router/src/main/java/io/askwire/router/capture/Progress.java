package io.askwire.router.capture;

import org.jspecify.annotations.Nullable;

/**
 * Follows the stream's position, and says what is to be done with each row.
 *
 * <p>A first start loads: the snapshot and the stream are handled silently up to a commit that is
 * known to come after the snapshot's end. Only from there on is there a position to resume from. A
 * later start replays the transaction that it was in, and skips the rows that are already in the
 * ledger.
 */
final class Progress {
  enum Step {
    LOAD,
    SKIP,
    HANDLE
  }

  private final @Nullable Position resumedAt;
  private Position position;
  private long liveFrom;

  Progress(@Nullable Position resumedAt) {
    this.resumedAt = resumedAt;
    position = new Position(resumedAt == null ? 0 : resumedAt.commitLsn(), 0);
    liveFrom = resumedAt == null ? Long.MAX_VALUE : 0;
  }

  void sawCommit(long lsn) {
    position = position.afterCommit(lsn);
  }

  Step sawRow() {
    position = position.afterRow();
    if (!isLive()) {
      return Step.LOAD;
    }
    return isReplaying() ? Step.SKIP : Step.HANDLE;
  }

  /** True once the snapshot is over, until {@link #endLoadAt} is called. */
  boolean awaitsEndOfLoad() {
    return liveFrom == Long.MAX_VALUE && position.commitLsn() > 0;
  }

  void endLoadAt(long lsn) {
    liveFrom = lsn;
  }

  boolean isLive() {
    return position.commitLsn() >= liveFrom;
  }

  Position position() {
    return position;
  }

  /** Where to resume if everything seen so far is committed; null while loading. */
  @Nullable Position checkpoint() {
    if (!isLive()) {
      return null;
    }
    return isReplaying() ? resumedAt : position;
  }

  private boolean isReplaying() {
    return resumedAt != null && !position.isAfter(resumedAt);
  }
}
