package io.askwire.router.capture;

import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Backoff;
import io.askwire.router.support.Database;
import io.askwire.router.support.Lease;
import io.askwire.router.support.StopSignal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a capture running: after any failure it takes over again and resumes from the checkpoint.
 */
final class CaptureConsumer extends DefaultConsumer {
  private static final Logger log = LoggerFactory.getLogger(CaptureConsumer.class);
  private static final Backoff RETRY = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(5));
  private static final Duration STANDBY_STEP = Duration.ofMillis(500);
  private static final Duration TABLES_STEP = Duration.ofMillis(50);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  private final CaptureEndpoint endpoint;
  private final CaptureStatus capture;
  private final StopSignal stop = new StopSignal();
  private final Thread thread = new Thread(this::run, "capture");

  CaptureConsumer(CaptureEndpoint endpoint, Processor route) {
    super(endpoint, route);
    this.endpoint = endpoint;
    this.capture = endpoint.getComponent().captureStatus();
  }

  @Override
  protected void doStart() throws Exception {
    super.doStart();
    thread.start();
  }

  @Override
  protected void doStop() throws Exception {
    stop.raise();
    thread.join(STOP_TIMEOUT.toMillis());
    super.doStop();
  }

  private void run() {
    int failures = 0;
    do {
      try (Handle session = endpoint.getComponent().database().openLeased()) {
        lead(session);
      } catch (CancellationException e) {
        log.info("Capture has {}; its last batch is read again at the next start", e.getMessage());
      } catch (Exception | Error e) {
        log.debug("Capture failed", e);
        failures = capture.isStreaming() ? 1 : failures + 1;
        capture.fail(e);
      }
    } while (stop.pause(RETRY.after(failures)));
  }

  private void lead(Handle session) throws Exception {
    Source source = endpoint.source;
    String name = endpoint.getConfiguration().getName();
    var checkpoints = new CheckpointTable(session, source.ledgerSchema(), name);
    Slot slot = Slot.of(session, name);
    capture.reads(slot.name());
    BooleanSupplier leads =
        () -> {
          Lease.endLapsed(session);
          return checkpoints.tryToLead();
        };
    if (await(leads, STANDBY_STEP, "standing by while another process captures")
        && await(
            () -> source.awaitedTables(session).isEmpty(),
            TABLES_STEP,
            "waiting for the tables " + source.awaitedTables(session))) {
      slot.evictReader();
      checkpoints.followTimeline();
      stream(checkpoints, slot, resyncIfRequested(checkpoints, slot));
    }
  }

  private Optional<Checkpoint> resyncIfRequested(CheckpointTable checkpoints, Slot slot)
      throws Exception {
    // Read first: a request that comes after both reads has made this checkpoint stale.
    Optional<Checkpoint> stored = checkpoints.find();
    Optional<Recovery> requested =
        endpoint.source.recovery().filter(recovery -> recovery.isRequested(slot.session()));
    if (stored.isEmpty() || requested.isEmpty()) {
      return stored;
    }
    return Optional.of(
        new Resync(endpoint, requested.get(), checkpoints, slot).run(getProcessor(), stop));
  }

  private void stream(CheckpointTable checkpoints, Slot slot, Optional<Checkpoint> stored)
      throws Exception {
    Database database = endpoint.getComponent().database();
    if (stored.isPresent()) {
      new Continuity(checkpoints, slot, endpoint.source).require();
      slot.allowFailover(database);
    } else {
      slot.drop();
      capture.set(State.LOADING, "loading the existing rows");
    }
    Map<String, String> ofTables =
        endpoint.source.publish(slot.session(), slot.name(), stored.isEmpty());
    var batches = new Batches(endpoint, getProcessor(), checkpoints, stored);
    try (Connector connector = new Connector()) {
      connector.start(
          endpoint.getConfiguration().connectorSettings(database, slot, ofTables),
          batches.checkpoint().position());
      new BatchLoop(endpoint, batches, checkpoints, slot).run(connector, stop);
    } catch (Exception e) {
      Optional<UnreadableRow> row = UnreadableRow.causeOf(e);
      Optional<Recovery> recovery = endpoint.source.recovery();
      if (row.isPresent() && recovery.isPresent()) {
        recovery.get().recordUnreadable(slot.session(), slot.name(), row.get());
        new Continuity(checkpoints, slot, endpoint.source).require();
      }
      throw e;
    }
  }

  /** False if the router was stopped first. */
  private boolean await(BooleanSupplier condition, Duration step, String meanwhile) {
    while (!condition.getAsBoolean()) {
      capture.set(State.WAITING, meanwhile);
      if (!stop.pause(step)) {
        return false;
      }
    }
    return true;
  }
}
