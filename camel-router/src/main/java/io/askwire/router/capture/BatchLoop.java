package io.askwire.router.capture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Lease;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Polls a batch, commits it, and only then acknowledges it to the slot. */
final class BatchLoop {
  private static final Duration BEAT_EVERY = Duration.ofSeconds(5);
  private static final Duration ACKNOWLEDGE_EVERY = Duration.ofSeconds(1);

  /** A stop, an edit of the rules and the batch's own messages all wait for its end. */
  private static final Duration LONGEST_BATCH = Duration.ofMillis(250);

  private final int batchSize;
  private final Source source;
  private final Batches batches;
  private final CheckpointTable checkpoints;
  private final Slot slot;
  private final CaptureStatus status;

  private final Stopwatch sinceBeat = Stopwatch.createStarted();
  private final Stopwatch sinceAcknowledged = Stopwatch.createStarted();
  private Progress progress;

  /** Where in the log the heartbeat lies that the checkpoint is next to pass. */
  private @Nullable Long awaitedBeat;

  BatchLoop(CaptureEndpoint endpoint, Batches batches, CheckpointTable checkpoints, Slot slot) {
    this.batches = batches;
    this.checkpoints = checkpoints;
    this.slot = slot;
    source = endpoint.source;
    batchSize = endpoint.getConfiguration().batchSize();
    status = endpoint.getComponent().captureStatus();
    progress = new Progress(batches.checkpoint().position());
  }

  void run(Connector connector, StopSignal stop) throws Exception {
    // The connector makes a slot if it finds none, so this comes between its start and its rows.
    beat();
    while (!stop.isRaised()) {
      SourceRecord next = connector.awaitNext();
      if (next != null) {
        if (endsSnapshot(next)) {
          progress = new Progress(slot.start());
          batches.commit(batch -> progress.checkpoint());
        }
        Checkpoint before = batches.checkpoint();
        batches.commit(batch -> fill(batch, connector));
        status.reached(progress.position());
        if (progress.isLive()) {
          reportStreaming(before);
          acknowledge(connector);
        }
      }
      if (progress.awaitsEndOfLoad()) {
        progress.endLoadAt(checkpoints.beat());
      }
      if (sinceBeat.elapsed().compareTo(BEAT_EVERY) >= 0) {
        beat();
      }
    }
  }

  /**
   * Where existing rows are handed on, the snapshot is committed before the first streamed row is
   * sent: a second snapshot could otherwise undo that row at the receiver.
   */
  private boolean endsSnapshot(SourceRecord record) {
    return source.handsOnExistingRows() && !progress.isLive() && Connector.isStreamed(record);
  }

  /** Takes what there is to take, so batches are small when it is quiet and grow with a backlog. */
  private @Nullable Position fill(Batches.Batch batch, Connector connector) throws Exception {
    Checkpoint from = batches.checkpoint();
    long deadline = System.nanoTime() + LONGEST_BATCH.toNanos();
    for (int taken = 0; taken < batchSize && System.nanoTime() - deadline < 0; taken++) {
      SourceRecord record = connector.takeIf(next -> !endsSnapshot(next));
      if (record == null) {
        break;
      }
      progress.sawCommit(Connector.lastCommit(record));
      Progress.Step step = Connector.isRow(record) ? progress.sawRow() : Progress.Step.SKIP;
      if (step == Progress.Step.HANDLE) {
        batch.add(
            record, from.idOf(progress.position(), CapturedRow.committedMicros(record)), true);
      } else if (step == Progress.Step.LOAD) {
        batch.add(record, from.generation(), false);
      } else {
        Connector.messageIn(record).ifPresent(batch::addMessage);
      }
    }
    boolean passesBeat = awaitedBeat != null && progress.position().commitLsn() >= awaitedBeat;
    if (passesBeat) {
      awaitedBeat = null;
    }
    // PostgreSQL 14 streams commits that have no row for us, each checkpoint's own among them.
    return batch.isEmpty() && !passesBeat && from.position() != null
        ? from.position()
        : progress.checkpoint();
  }

  /** After a failure only progress counts, since the same row may be about to fail again. */
  private void reportStreaming(Checkpoint before) {
    if (status.report().state() != State.FAILING || !batches.checkpoint().equals(before)) {
      status.set(State.STREAMING, "streaming");
    }
  }

  private void acknowledge(Connector connector) {
    if (sinceAcknowledged.elapsed().compareTo(ACKNOWLEDGE_EVERY) >= 0) {
      connector.acknowledge(requireNonNull(batches.checkpoint().position()));
      sinceAcknowledged.reset().start();
    }
  }

  private void beat() {
    long lsn = checkpoints.beat();
    status.beatSent(lsn);
    awaitedBeat = requireNonNullElse(awaitedBeat, lsn);
    Lease.endLapsed(checkpoints.session());
    new Continuity(checkpoints, slot, source).require();
    sinceBeat.reset().start();
  }
}
