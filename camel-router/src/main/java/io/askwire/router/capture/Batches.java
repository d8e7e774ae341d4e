package io.askwire.router.capture;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Puts batches through the route. Each commits with the checkpoint, or leaves no trace. */
final class Batches {
  /** Hands on a batch's rows, and returns where to resume once they are committed. */
  interface Feed {
    @Nullable Position into(Batch batch) throws Exception;
  }

  /** The batch that is open. It keeps no row, since they may be large. */
  final class Batch {
    private int size;
    private @Nullable Instant lastCommittedAt;

    boolean isEmpty() {
      return size == 0;
    }

    void add(SourceRecord record, String id, boolean live) throws Exception {
      var row =
          new CapturedRow(record, id, checkpoint.sequence() + ++size, live, checkpoints.session());
      route(row);
      lastCommittedAt = row.committedAt();
    }

    void addMessage(String content) {
      participants.forEach(step -> step.onMessage(checkpoints.session(), content));
    }
  }

  private final CaptureEndpoint endpoint;
  private final Processor route;
  private final CheckpointTable checkpoints;
  private final List<BatchParticipant> participants;
  private Checkpoint checkpoint;

  /** Takes over from the stored checkpoint, or starts a load if there is none. */
  Batches(
      CaptureEndpoint endpoint,
      Processor route,
      CheckpointTable checkpoints,
      Optional<Checkpoint> stored) {
    this.endpoint = endpoint;
    this.route = route;
    this.checkpoints = checkpoints;
    participants = endpoint.getComponent().participants();
    checkpoint =
        checkpoints
            .session()
            .inTransaction(
                ledger -> {
                  participants.forEach(step -> step.takeOver(ledger, stored.isEmpty()));
                  return stored.orElseGet(checkpoints::startLoad);
                });
  }

  Checkpoint checkpoint() {
    return checkpoint;
  }

  void commit(Feed feed) throws Exception {
    var batch = new Batch();
    try {
      // The driver begins at the first statement, so an idle heartbeat costs no round trip.
      checkpoints.session().useTransaction(ledger -> finish(batch, feed.into(batch)));
      endpoint.getComponent().captureStatus().committed(batch.size, batch.lastCommittedAt);
    } finally {
      participants.forEach(BatchParticipant::batchEnded);
    }
  }

  private void finish(Batch batch, @Nullable Position reached) {
    participants.forEach(participant -> participant.flush(checkpoints.session()));
    if (batch.size > 0 || !Objects.equals(reached, checkpoint.position())) {
      checkpoint = checkpoints.advance(checkpoint, reached, checkpoint.sequence() + batch.size);
    }
  }

  private void route(CapturedRow row) throws Exception {
    Exchange exchange = endpoint.exchangeFor(row);
    route.process(exchange);
    if (exchange.getException() != null) {
      throw exchange.getException();
    }
  }
}
