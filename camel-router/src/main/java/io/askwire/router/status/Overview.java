package io.askwire.router.status;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.delivery.ChannelHealth;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The router at a glance.
 *
 * @param notes what a relay leaves out or sends in part
 * @param ledgerError why the ledger's figures are unknown, and so null; null if they are there
 */
public record Overview(
    Capture capture,
    List<ChannelView> channels,
    Routes routes,
    List<String> notes,
    @Nullable String ledgerError) {
  /**
   * How far capture has come.
   *
   * @param lagSeconds how far the rules are behind the database; null before this router has
   *     streamed
   * @param slotBytes the log that PostgreSQL keeps for the slot; null if there is no slot
   */
  public record Capture(
      String state,
      String detail,
      boolean needsResync,
      @Nullable Double lagSeconds,
      @Nullable Long slotBytes,
      long rows) {
    public static Capture of(CaptureStatus status, @Nullable Long slotBytes) {
      CaptureStatus.Report report = status.report();
      return new Capture(
          Ascii.toLowerCase(report.state().name()),
          report.detail(),
          report.needsResync(),
          status.lagSeconds(),
          slotBytes,
          status.rows());
    }

    public boolean streaming() {
      return state.equals("streaming");
    }
  }

  /**
   * One channel, whether it runs or not.
   *
   * @param state up, down, stalled, limited, paused, unknown, off, unconfigured, or unrouted when
   *     messages outlast their channel's route
   * @param rate messages a second that this router delivered, in each 5 s of the last 5 minutes
   * @param backlog messages that wait for a first attempt or a retry; null for a relay, whose
   *     backlog is the log
   * @param oldest when the change behind the oldest of those was committed
   */
  public record ChannelView(
      String name,
      String state,
      @Nullable Boolean paused,
      List<Double> rate,
      long delivered,
      @Nullable Long backlog,
      @Nullable Instant oldest,
      @Nullable Long parked,
      ChannelHealth.@Nullable Failure lastError,
      List<String> missingSettings) {
    public boolean configured() {
      return !state.matches("off|unconfigured|unrouted");
    }

    public boolean inUse() {
      return configured() || requireNonNullElse(backlog, 0L) > 0 || hasParked();
    }

    public boolean hasParked() {
      return parked != null && parked > 0;
    }
  }

  /**
   * The routes in force.
   *
   * @param version goes up by one with each edit that is put into force
   * @param rejection why the files on disk are not in force; null if they are
   * @param needsRestart whether {@code capture.yaml} has changed since the start
   */
  public record Routes(
      int version,
      Instant since,
      @Nullable String rejection,
      boolean needsRestart,
      List<RuleView> rules) {}

  /** The counts are this router's since it started, except for the parked changes. */
  public record RuleView(
      String id,
      String file,
      List<String> on,
      long changes,
      long messages,
      @Nullable Long parked,
      boolean suspended) {
    public boolean hasParked() {
      return parked != null && parked > 0;
    }
  }
}
