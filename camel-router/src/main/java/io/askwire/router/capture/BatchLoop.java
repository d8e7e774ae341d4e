package io.askwire.router.capture;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/**
 * Polls a batch, routes its rows, commits their results with the checkpoint, and only then
 * acknowledges.
 */
final class BatchLoop {
  private static final Duration BEAT_EVERY = Duration.ofSeconds(5);
  private static final Duration ACKNOWLEDGE_EVERY = Duration.ofSeconds(1);

  private final CaptureEndpoint endpoint;
  private final Processor route;
  private final CheckpointTable checkpoints;
  private final Slot slot;

  private final List<BatchParticipant> participants;
  private final CaptureStatus status;
  private final Stopwatch sinceBeat = Stopwatch.createStarted();
  private final Stopwatch sinceAcknowledged = Stopwatch.createStarted();
  private Progress progress;
  private Checkpoint checkpoint;

  BatchLoop(
      CaptureEndpoint endpoint,
      Processor route,
      CheckpointTable checkpoints,
      Checkpoint checkpoint,
      Slot slot) {
    this.endpoint = endpoint;
    this.route = route;
    this.checkpoints = checkpoints;
    this.checkpoint = checkpoint;
    this.slot = slot;
    progress = new Progress(checkpoint.position());
    participants = endpoint.getComponent().participants();
    status = endpoint.getComponent().captureStatus();
  }

  void run(Connector connector, StopSignal stop) throws Exception {
    checkpoints.beat();
    while (!stop.isRaised()) {
      List<SourceRecord> batch = afterSnapshot(connector.poll());
      if (!batch.isEmpty()) {
        commit(batch);
        if (progress.isLive()) {
          status.set(State.STREAMING, "streaming");
          acknowledge(connector, batch.get(batch.size() - 1));
        }
      }
      if (progress.awaitsEndOfLoad()) {
        progress.endLoadAt(checkpoints.beat());
      }
      beat();
    }
  }

  /**
   * Where existing rows are handed on, the snapshot is committed before the first streamed row is
   * sent: a second snapshot could otherwise undo that row at the receiver. Returns what is left of
   * the batch.
   */
  private List<SourceRecord> afterSnapshot(List<SourceRecord> batch) throws Exception {
    int firstStreamed =
        endpoint.source.handsOnExistingRows() && !progress.isLive()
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
    Handle ledger = checkpoints.session();
    try {
      // The driver begins at the first statement, so an idle heartbeat costs no round trip.
      status.committed(ledger.inTransaction(transaction -> handle(batch, transaction)));
    } finally {
      participants.forEach(BatchParticipant::batchEnded);
    }
  }

  private List<CapturedRow> handle(List<SourceRecord> batch, Handle ledger) throws Exception {
    List<CapturedRow> rows = new ArrayList<>();
    for (SourceRecord record : batch) {
      progress.sawCommit(Connector.lastCommit(record));
      Progress.Step step = Connector.isRow(record) ? progress.sawRow() : Progress.Step.SKIP;
      if (step != Progress.Step.SKIP) {
        boolean live = step == Progress.Step.HANDLE;
        String id = live ? checkpoint.idOf(progress.position()) : checkpoint.generation();
        var row =
            new CapturedRow(record, id, checkpoint.sequence() + rows.size() + 1, live, ledger);
        route(row);
        rows.add(row);
      }
    }
    participants.forEach(participant -> participant.flush(ledger));
    if (!rows.isEmpty() || !Objects.equals(progress.checkpoint(), checkpoint.position())) {
      checkpoint =
          checkpoints.advance(
              checkpoint, progress.checkpoint(), checkpoint.sequence() + rows.size());
    }
    return rows;
  }

  private void route(CapturedRow row) throws Exception {
    Exchange exchange = endpoint.exchangeFor(row);
    route.process(exchange);
    if (exchange.getException() != null) {
      throw exchange.getException();
    }
  }

  private void acknowledge(Connector connector, SourceRecord last) throws InterruptedException {
    if (sinceAcknowledged.elapsed().compareTo(ACKNOWLEDGE_EVERY) >= 0) {
      connector.acknowledge(last);
      sinceAcknowledged.reset().start();
    }
  }

  private void beat() {
    if (sinceBeat.elapsed().compareTo(BEAT_EVERY) >= 0) {
      checkpoints.beat();
      Optional.ofNullable(checkpoint.position())
          .ifPresent(position -> slot.requireWholeSince(position, endpoint.source));
      sinceBeat.reset().start();
    }
  }
}
