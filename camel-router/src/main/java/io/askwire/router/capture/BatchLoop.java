package io.askwire.router.capture;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Lease;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;

/** Polls a batch, commits it, and only then acknowledges it to the slot. */
final class BatchLoop {
  private static final Duration BEAT_EVERY = Duration.ofSeconds(5);
  private static final Duration ACKNOWLEDGE_EVERY = Duration.ofSeconds(1);

  private final Source source;
  private final Batches batches;
  private final CheckpointTable checkpoints;
  private final Slot slot;
  private final CaptureStatus status;
  private final StopSignal stop;
  private final Stopwatch sinceBeat = Stopwatch.createStarted();
  private final Stopwatch sinceAcknowledged = Stopwatch.createStarted();
  private Progress progress;

  BatchLoop(
      CaptureEndpoint endpoint,
      Batches batches,
      CheckpointTable checkpoints,
      Slot slot,
      StopSignal stop) {
    this.stop = stop;
    this.batches = batches;
    this.checkpoints = checkpoints;
    this.slot = slot;
    source = endpoint.source;
    status = endpoint.getComponent().captureStatus();
    progress = new Progress(batches.checkpoint().position());
  }

  void run(Connector connector) throws Exception {
    // The connector makes a slot if it finds none, so this comes between its start and its rows.
    beat();
    while (!stop.isRaised()) {
      List<SourceRecord> batch = afterSnapshot(connector.poll());
      if (!batch.isEmpty()) {
        commit(batch);
        status.reached(progress.position());
        if (progress.isLive()) {
          status.set(State.STREAMING, "streaming");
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
   * sent: a second snapshot could otherwise undo that row at the receiver. Returns what is left of
   * the batch.
   */
  private List<SourceRecord> afterSnapshot(List<SourceRecord> batch) throws Exception {
    int firstStreamed =
        source.handsOnExistingRows() && !progress.isLive()
            ? Iterables.indexOf(batch, Connector::isStreamed)
            : -1;
    if (firstStreamed < 0) {
      return batch;
    }
    commit(batch.subList(0, firstStreamed));
    progress = new Progress(slot.start());
    commit(List.of());
    return batch.subList(firstStreamed, batch.size());
  }

  private void commit(List<SourceRecord> batch) throws Exception {
    Checkpoint from = batches.checkpoint();
    batches.commit(
        rows -> {
          for (SourceRecord record : batch) {
            if (stop.isRaised() && progress.isLive()) {
              break; // What is done so far commits, so a slow sink need not finish the batch.
            }
            progress.sawCommit(Connector.lastCommit(record));
            Progress.Step step = Connector.isRow(record) ? progress.sawRow() : Progress.Step.SKIP;
            if (step != Progress.Step.SKIP) {
              boolean live = step == Progress.Step.HANDLE;
              String id =
                  live
                      ? from.idOf(progress.position(), CapturedRow.committedMicros(record))
                      : from.generation();
              rows.add(record, id, live);
            }
          }
          return progress.checkpoint();
        });
  }

  private void acknowledge(Connector connector) {
    if (sinceAcknowledged.elapsed().compareTo(ACKNOWLEDGE_EVERY) >= 0) {
      connector.acknowledge(requireNonNull(batches.checkpoint().position()));
      sinceAcknowledged.reset().start();
    }
  }

  private void beat() {
    status.beatSent(checkpoints.beat());
    Lease.endLapsed(checkpoints.session());
    new Continuity(checkpoints, slot, source).require();
    sinceBeat.reset().start();
  }
}
