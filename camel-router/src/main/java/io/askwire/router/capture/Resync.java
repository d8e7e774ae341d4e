package io.askwire.router.capture;

import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Database;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.camel.Processor;
import org.apache.kafka.connect.source.SourceRecord;
import org.jdbi.v3.core.Handle;

/**
 * Starts a new slot, and handles the difference between the ledger and the tables as of its start.
 * What a batch has committed is no longer a difference, so an interrupted resync repeats nothing.
 */
record Resync(CaptureEndpoint endpoint, Recovery recovery, CheckpointTable checkpoints, Slot slot) {
  private static final int BATCH_SIZE = 256;

  /** Returns the checkpoint at the new slot's start. */
  Checkpoint run(Processor route, StopSignal stop) throws Exception {
    Database database = endpoint.getComponent().database();
    Handle ledger = checkpoints.session();
    endpoint.getComponent().captureStatus().set(State.LOADING, "resyncing with the tables");
    try (Handle replication = database.openForReplication();
        Handle snapshot = database.openForBulk()) {
      slot.drop();
      endpoint.source.publish(ledger, slot.name(), true);
      snapshot.useTransaction(recovery::prepare);
      var batches = new Batches(endpoint, route, checkpoints, checkpoints.find());
      Position start = slot.create(replication, snapshot);
      try (Stream<SourceRecord> missed = recovery.missedRows(snapshot)) {
        for (var rest = missed.iterator(); rest.hasNext(); ) {
          if (stop.isRaised()) {
            throw new CancellationException("stopped in the midst of a resync");
          }
          commitNext(batches, rest);
        }
      } finally {
        snapshot.rollback();
      }
      batches.commit(
          rows -> {
            checkpoints.adopt();
            recovery.finish(ledger);
            return start;
          });
      return batches.checkpoint();
    } catch (CancellationException stopped) {
      throw stopped;
    } catch (Exception e) {
      recovery.fail(ledger, Text.cause(e));
      throw e;
    }
  }

  private void commitNext(Batches batches, Iterator<SourceRecord> missed) throws Exception {
    Checkpoint from = batches.checkpoint();
    batches.commit(
        rows -> {
          int count = 0;
          for (; count < BATCH_SIZE && missed.hasNext(); count++) {
            String id = from.generation() + "-r" + Long.toHexString(from.sequence() + count + 1);
            rows.add(missed.next(), id, true);
          }
          recovery.count(checkpoints.session(), count);
          return from.position();
        });
  }
}
