package io.askwire.router.capture;

import java.util.Optional;

/** Whether the log still holds every change since a capture's checkpoint. */
public record Continuity(CheckpointTable checkpoints, Slot slot, Source source) {
  /** Trying again cannot help: an operator must act. */
  static final class Broken extends RuntimeException {
    private Broken(String explanation) {
      super(explanation);
    }
  }

  /** Why changes may have been missed. Empty if none was, or if there is no checkpoint yet. */
  public Optional<String> findBreak() {
    return checkpoints.find().map(Checkpoint::position).flatMap(this::findBreakSince);
  }

  void require() {
    findBreak()
        .ifPresent(
            reason -> {
              throw new Broken(reason + ", so changes may have been missed. " + source.remedy());
            });
  }

  private Optional<String> findBreakSince(Position checkpoint) {
    if (checkpoints.isFromAnotherLog()) {
      return Optional.of("the database was restored from a backup");
    }
    return slot.findGapSince(checkpoint)
        .or(() -> source.findGap(slot.session(), slot.name()))
        .map(gap -> "the slot " + slot.name() + " " + gap);
  }
}
