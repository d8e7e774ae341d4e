package io.askwire.router.capture;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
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

  public record Report(State state, String detail) {}

  private final Counter rows;
  private volatile Report report = new Report(State.WAITING, "starting");

  public CaptureStatus(MeterRegistry meters) {
    rows =
        Counter.builder("askwire.capture.rows")
            .description("Rows read and committed")
            .register(meters);
    Gauge.builder("askwire.capture.streaming", () -> isStreaming() ? 1 : 0)
        .description("1 while this router streams the log")
        .register(meters);
  }

  public Report report() {
    return report;
  }

  public boolean isStreaming() {
    return report.state() == State.STREAMING;
  }

  /** Logs only a change, so that a long outage is one line. */
  public void set(State state, String detail) {
    Report next = new Report(state, detail);
    if (next.equals(report)) {
      return;
    }
    report = next;
    if (state == State.FAILING) {
      log.error("Capture has stopped and keeps trying to resume: {}", detail);
    } else {
      log.info("Capture is {}", detail);
    }
  }

  void committed(int rowCount) {
    rows.increment(rowCount);
  }
}
