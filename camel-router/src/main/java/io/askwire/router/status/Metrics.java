package io.askwire.router.status;

import io.askwire.router.status.Overview.ChannelView;
import io.askwire.router.status.Overview.RuleView;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prometheus's view: the counters as they stand, and the overview's figures as gauges. */
public final class Metrics {
  private final PrometheusMeterRegistry meters;
  private final Supplier<Overview> overviews;
  private final Clock clock;
  private final Map<String, MultiGauge> gauges = new HashMap<>();

  public Metrics(PrometheusMeterRegistry meters, Supplier<Overview> overviews, Clock clock) {
    this.meters = meters;
    this.overviews = overviews;
    this.clock = clock;
  }

  public synchronized String scrape() {
    Overview now = overviews.get();
    boolean readable = now.ledgerError() == null;
    gauge("capture.streaming", flag(now.capture().streaming()));
    gauge("capture.needs.resync", flag(now.capture().needsResync()));
    gauge("capture.lag.seconds", now.capture().lagSeconds());
    gauge("slot.held.bytes", now.capture().slotBytes());
    gauge("ledger.up", flag(readable));
    gauge("capture.notes", now.notes().size());
    gauge("routes.version", now.routes().version());
    gauge("routes.rejected", flag(now.routes().rejection() != null));
    gauge("routes.needs.restart", flag(now.routes().needsRestart()));

    // With the ledger away these are unknown, and a zero would resolve an alert.
    List<ChannelView> channels = readable ? now.channels() : List.of();
    for (String state : List.of("down", "stalled")) {
      gauges(
          "channel." + state,
          "channel",
          channels,
          ChannelView::name,
          channel -> flag(channel.state().equals(state)));
    }
    gauges(
        "channel.paused",
        "channel",
        channels,
        ChannelView::name,
        channel -> flag(Objects.equals(channel.paused(), true)));
    gauges("channel.backlog", "channel", channels, ChannelView::name, ChannelView::backlog);
    gauges("channel.parked", "channel", channels, ChannelView::name, ChannelView::parked);
    gauges(
        "channel.oldest.seconds",
        "channel",
        channels,
        ChannelView::name,
        channel -> secondsSince(channel.oldest()));
    List<RuleView> rules = now.routes().rules();
    gauges("rule.parked", "rule", rules, RuleView::id, RuleView::parked);
    gauges("rule.suspended", "rule", rules, RuleView::id, rule -> flag(rule.suspended()));
    return meters.scrape();
  }

  private void gauge(String name, @Nullable Number value) {
    set(name, Stream.ofNullable(value).map(known -> MultiGauge.Row.of(Tags.empty(), known)));
  }

  private <T> void gauges(
      String name,
      String tag,
      List<T> items,
      Function<T, String> label,
      Function<T, @Nullable Number> value) {
    set(
        name,
        items.stream()
            .flatMap(
                item ->
                    Stream.ofNullable(value.apply(item))
                        .map(known -> MultiGauge.Row.of(Tags.of(tag, label.apply(item)), known))));
  }

  private void set(String name, Stream<MultiGauge.Row<Number>> rows) {
    gauges
        .computeIfAbsent(name, key -> MultiGauge.builder("askwire." + name).register(meters))
        .register(rows.toList(), true);
  }

  private long secondsSince(@Nullable Instant time) {
    return time == null ? 0 : Duration.between(time, clock.instant()).toSeconds();
  }

  private static int flag(boolean value) {
    return value ? 1 : 0;
  }
}
