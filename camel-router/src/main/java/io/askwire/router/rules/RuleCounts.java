package io.askwire.router.rules;

import io.askwire.router.outbox.Notification;
import io.askwire.router.routes.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What each rule has done since the router started. */
public final class RuleCounts {
  private final MeterRegistry meters;
  private final Map<String, Counters> byRule = new ConcurrentHashMap<>();

  private record Counters(Counter changes, Counter messages, Counter failures) {}

  public RuleCounts(MeterRegistry meters) {
    this.meters = meters;
  }

  public long changes(String rule) {
    return (long) of(rule).changes().count();
  }

  public long messages(String rule) {
    return (long) of(rule).messages().count();
  }

  void stored(Notification message) {
    of(message.rule()).messages().increment();
  }

  void ran(Verdict verdict) {
    Counters counters = of(verdict.rule().id());
    counters.changes().increment();
    if (verdict.error() != null) {
      counters.failures().increment();
    }
  }

  private Counters of(String rule) {
    return byRule.computeIfAbsent(
        rule,
        id ->
            new Counters(counter("changes", id), counter("messages", id), counter("failures", id)));
  }

  private Counter counter(String name, String rule) {
    return meters.counter("askwire.rule." + name, "rule", rule);
  }
}
