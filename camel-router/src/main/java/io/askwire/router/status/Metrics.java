package io.askwire.router.status;

import static java.util.Objects.requireNonNull;

import io.askwire.router.status.Overview.ChannelView;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    // With the ledger away these are unknown, and a zero would resolve an alert.
    List<ChannelView> channels = readable ? now.channels() : List.of();
    channelGauge("channel.down", channels, channel -> flag(channel.state().equals("down")));
    channelGauge("channel.paused", channels, channel -> flag(channel.paused()));
    channelGauge(
        "channel.backlog",
        channels.stream().filter(channel -> channel.backlog() != null).toList(),
        channel -> requireNonNull(channel.backlog()));
    channelGauge("channel.parked", channels, ChannelView::parked);
    channelGauge("channel.oldest.seconds", channels, channel -> secondsSince(channel.oldest()));
    set(
        "rule.parked",
        now.routes().rules().stream()
            .filter(rule -> readable)
            .map(rule -> MultiGauge.Row.of(Tags.of("rule", rule.id()), rule.parked())));
    return meters.scrape();
  }

  private void gauge(String name, @Nullable Number value) {
    set(name, Stream.ofNullable(value).map(known -> MultiGauge.Row.of(Tags.empty(), known)));
  }

  private void channelGauge(
      String name, List<ChannelView> channels, Function<ChannelView, Number> value) {
    set(
        name,
        channels.stream()
            .map(
                channel ->
                    MultiGauge.Row.of(Tags.of("channel", channel.name()), value.apply(channel))));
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
