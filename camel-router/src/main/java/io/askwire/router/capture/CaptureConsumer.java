package io.askwire.router.capture;

import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Backoff;
import io.askwire.router.support.StopSignal;
import io.askwire.router.support.Text;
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
  private static final Duration WAIT_STEP = Duration.ofMillis(100);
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
      try (Handle session = endpoint.getComponent().database().open()) {
        lead(session);
      } catch (CancellationException e) {
        log.info("Capture has {}; its last batch is read again at the next start", e.getMessage());
      } catch (Exception | Error e) {
        log.debug("Capture failed", e);
        failures = capture.isStreaming() ? 1 : failures + 1;
        capture.set(State.FAILING, Text.cause(e));
      }
    } while (stop.pause(RETRY.after(failures)));
  }

  private void lead(Handle session) throws Exception {
    Source source = endpoint.source;
    CaptureOptions options = endpoint.getConfiguration();
    var checkpoints = new CheckpointTable(session, source.ledgerSchema(), options.getName());
    Slot slot = Slot.of(session, options.getName());
    capture.reads(slot.name());
    if (!await(checkpoints::tryToLead, "standing by while another process captures")
        || !await(
            () -> source.awaitedTables(session).isEmpty(),
            "waiting for the tables " + source.awaitedTables(session))) {
      return;
    }
    slot.evictReader();
    Optional<Checkpoint> stored = checkpoints.find();
    Optional<Position> resumeAt = stored.map(Checkpoint::position);
    resumeAt.ifPresentOrElse(position -> slot.requireWholeSince(position, source), slot::drop);
    Map<String, String> ofTables = source.publish(session, slot.name(), stored.isEmpty());
    if (stored.isEmpty()) {
      capture.set(State.LOADING, "loading the existing rows");
    }
    Checkpoint checkpoint =
        session.inTransaction(
            ledger -> {
              endpoint
                  .getComponent()
                  .participants()
                  .forEach(step -> step.takeOver(ledger, stored.isEmpty()));
              return stored.orElseGet(checkpoints::startLoad);
            });
    try (Connector connector = new Connector()) {
      connector.start(
          options.connectorSettings(endpoint.getComponent().database(), slot, ofTables),
          resumeAt.orElse(null));
      new BatchLoop(endpoint, getProcessor(), checkpoints, checkpoint, slot).run(connector, stop);
    }
  }

  /** False if the router was stopped first. */
  private boolean await(BooleanSupplier condition, String meanwhile) {
    while (!condition.getAsBoolean()) {
      capture.set(State.WAITING, meanwhile);
      if (!stop.pause(WAIT_STEP)) {
        return false;
      }
    }
    return true;
  }
}
