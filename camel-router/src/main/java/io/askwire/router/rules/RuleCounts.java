package io.askwire.router.rules;

import io.askwire.router.outbox.Notification;
import io.askwire.router.routes.RuleSet.Verdict;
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

  void stored(Notification message) {
    counter("messages", message.rule()).increment();
  }

  void ran(Verdict verdict) {
    String rule = verdict.rule().id();
    counter("changes", rule).increment();

    counter("failures", rule).increment(verdict.error() == null ? 0 : 1);
  }

  private Counter counter(String name, String rule) {
    return meters.counter("askwire.rule." + name, "rule", rule);
  }
}
