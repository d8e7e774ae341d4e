package io.askwire.router.check;

import io.askwire.router.aggregate.Change;
import io.askwire.router.channel.Connections;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.Rule.Verdict;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.routes.RuleSetLoader;
import io.askwire.router.support.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads the routes as the router would, with no server. Throws on a fault. */
public record Check(Settings settings, Clock clock, PrintWriter out) {
  /** False if a rule threw on the event. */
  public boolean run(RouteFiles files, @Nullable Path eventFile) {
    List<Change> changes =
        eventFile == null
            ? List.of()
            : SampleEvent.read(eventFile).changes(settings.publicUrl(), clock.instant());
    try (var connections = new Connections(settings, clock);
        RuleSet rules =
            new RuleSetLoader(settings, connections.extensions()).loadRulesOnly(files)) {
      out.printf(
          "The routes are sound: %d rules, %d channels.%n",
          rules.rules().size(), rules.declared().size());
      List<Verdict> verdicts =
          changes.stream().flatMap(change -> rules.decide(change).stream()).toList();
      verdicts.forEach(this::print);
      if (eventFile != null) {
        out.printf(
            "%nNotifications: %d. None was sent.%n",
            verdicts.stream().mapToInt(verdict -> verdict.notifications().size()).sum());
      }
      return verdicts.stream().allMatch(verdict -> verdict.error() == null);
    }
  }

  private void print(Verdict verdict) {
    if (verdict.error() != null) {
      out.printf(
          "%n=== The rule %s in %s failed: %s%n",
          verdict.rule().id(), verdict.rule().file(), verdict.error());
    }
    for (Notification message : verdict.notifications()) {
      out.printf(
          "%n=== outbox:%s, from the rule %s on %s%n",
          message.channel(), message.rule(), message.changeType());
      Map<String, String> headers = new TreeMap<>(message.headers());
      String html = headers.remove(Headers.HTML);
      headers.forEach((name, value) -> out.println(name + ": " + value));
      out.printf("%n%s%n", message.body().strip());
      if (html != null) {
        out.printf("%n--- as HTML%n%s%n", html.strip());
      }
    }
  }
}
