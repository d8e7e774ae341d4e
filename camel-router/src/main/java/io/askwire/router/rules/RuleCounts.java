package io.askwire.router.rules;

import io.askwire.router.routes.Rule.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;

/** What each rule has done since the router started. */
public record RuleCounts(MeterRegistry meters) {
  public long changes(String rule) {
    return (long) counter("changes", rule).count();
  }

  public long messages(String rule) {
    return (long) counter("messages", rule).count();
  }

  void record(Verdict verdict, int stored) {
    String rule = verdict.rule().id();
    counter("changes", rule).increment();
    counter("messages", rule).increment(stored);
    counter("failures", rule).increment(verdict.error() == null ? 0 : 1);
  }

  private Counter counter(String name, String rule) {
    return meters.counter("askwire.rule." + name, "rule", rule);
  }
}
