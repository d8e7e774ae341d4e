package io.askwire.router.capture;

import io.askwire.router.support.Text;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What capture is doing, for the log, the health check and the metrics. */
public final class CaptureStatus {
  private static final Logger log = LoggerFactory.getLogger(CaptureStatus.class);

  public enum State {
    WAITING,
    LOADING,
    STREAMING,
    FAILING
  }

  public record Report(State state, String detail, boolean needsResync) {}

  private final Counter rows;
  private final Clock clock;
  private volatile String slot = "";
  private volatile @Nullable Instant handledUpTo;

  /** Where in the log the oldest heartbeat lies that the stream has not passed. */
  private @Nullable Long awaited;

  private volatile Report report = new Report(State.WAITING, "starting", false);

  public CaptureStatus(MeterRegistry meters, Clock clock) {
    this.clock = clock;
    rows =
        Counter.builder("askwire.capture.rows")
            .description("Rows read and committed")
            .register(meters);
  }

  public Report report() {
    return report;
  }

  public boolean isStreaming() {
    return report.state() == State.STREAMING;
  }

  public void set(State state, String detail) {
    set(new Report(state, detail, state == State.LOADING && report.needsResync()));
  }

  void fail(Throwable failure) {
    set(
        new Report(
            State.FAILING,
            Text.cause(failure),
            failure instanceof Continuity.Broken || report.needsResync()));
  }

  /** Logs only a change, so that a long outage is one line. */
  private void set(Report next) {
    if (next.equals(report)) {
      return;
    }
    report = next;
    if (next.state() == State.FAILING) {
      log.error("Capture has stopped and keeps trying to resume: {}", next.detail());
    } else {
      log.info("Capture is {}", next.detail());
    }
  }

  public long rows() {
    return (long) rows.count();
  }

  /** The slot's name; empty until the database has been reached. */
  public String slot() {
    return slot;
  }

  /**
   * How long ago the last change that was handled was committed. Null while another router
   * captures.
   */
  public @Nullable Double lagSeconds() {
    Instant time = handledUpTo;
    return time == null || report.state() == State.WAITING
        ? null
        : Math.max(Duration.between(time, clock.instant()).toMillis(), 0) / 1000.0;
  }

  void reads(String slotName) {
    slot = slotName;
  }

  void committed(int count, @Nullable Instant lastCommittedAt) {
    rows.increment(count);
    if (lastCommittedAt != null) {
      handledUpTo = lastCommittedAt;
    } else if (awaited == null) {
      // Debezium's heartbeats go on while PostgreSQL holds the stream back; our own do not.
      handledUpTo = clock.instant();
    }
  }

  void beatSent(long lsn) {
    if (awaited == null || !isStreaming()) {
      awaited = lsn;
    }
  }

  void reached(Position position) {
    if (awaited != null && position.commitLsn() >= awaited) {
      awaited = null;
    }
  }
}
