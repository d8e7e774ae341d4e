package io.askwire.router.delivery;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The threads at work on one version of a channel. A new version has a pool of its own, so it does
 * not wait for the old one's sends. {@link Lanes} guards it.
 */
final class SenderPool {
  final Sender sender;
  private final int size;
  private final CompletableFuture<@Nullable Void> finished = new CompletableFuture<>();
  private int working;
  private boolean retired;

  SenderPool(Sender sender, int size) {
    this.sender = sender;
    this.size = size;
  }

  boolean tryToJoin() {
    if (retired || working == size) {
      return false;
    }
    working++;
    return true;
  }

  void leave() {
    working--;
    finishIfIdle();
  }

  boolean isRetired() {
    return retired;
  }

  /** Completes when the sends that are under way have ended. */
  CompletableFuture<?> retire() {
    retired = true;
    finishIfIdle();
    return finished;
  }

  private void finishIfIdle() {
    if (retired && working == 0) {
      finished.complete(null);
    }
  }
}
