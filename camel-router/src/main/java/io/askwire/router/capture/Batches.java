package io.askwire.router.capture;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Puts batches through the route. Each commits with the checkpoint, or leaves no trace. */
final class Batches {
  /** Hands on a batch's rows, and returns where to resume once they are committed. */
  interface Feed {
    @Nullable Position into(Rows rows) throws Exception;
  }

  /** The rows of the batch that is open. */
  interface Rows {
    void add(SourceRecord record, String id, boolean live) throws Exception;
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
    try {
      // The driver begins at the first statement, so an idle heartbeat costs no round trip.
      List<CapturedRow> rows = checkpoints.session().inTransaction(ledger -> handle(feed, ledger));
      endpoint.getComponent().captureStatus().committed(rows);
    } finally {
      participants.forEach(BatchParticipant::batchEnded);
    }
  }

  private List<CapturedRow> handle(Feed feed, Handle ledger) throws Exception {
    List<CapturedRow> rows = new ArrayList<>();
    Position reached =
        feed.into(
            (record, id, live) -> {
              long sequence = checkpoint.sequence() + rows.size() + 1;
              var row = new CapturedRow(record, id, sequence, live, ledger);
              route(row);
              rows.add(row);
            });
    participants.forEach(participant -> participant.flush(ledger));
    if (!rows.isEmpty() || !Objects.equals(reached, checkpoint.position())) {
      checkpoint = checkpoints.advance(checkpoint, reached, checkpoint.sequence() + rows.size());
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
}
