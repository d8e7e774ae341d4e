package io.askwire.router.check;

import static java.util.Objects.requireNonNullElse;

import io.askwire.router.aggregate.Change;
import io.askwire.router.channel.Connections;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.routes.RouteFiles;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.routes.RuleSetLoader;
import io.askwire.router.routes.Verdict;
import io.askwire.router.support.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads the routes as the router would, with no server. Throws on a fault. */
public record Check(Settings settings, Clock clock, PrintWriter out) {
  /** False if a rule failed on the event. */
  public boolean run(RouteFiles files, @Nullable Path eventFile) {
    SampleEvent event = eventFile == null ? null : SampleEvent.read(eventFile);
    try (var connections =
            new Connections(
                settings, new UnsubscribeLinks(settings.publicUrl(), () -> "sample"), clock);
        RuleSet rules =
            new RuleSetLoader(settings, connections.extensions()).loadRulesOnly(files)) {
      out.printf(
          "The routes are sound: %d rules, %d channels.%n",
          rules.rules().size(), rules.declared().size());
      return event == null || tryOut(rules, event);
    }
  }

  private boolean tryOut(RuleSet rules, SampleEvent event) {
    List<Notification> messages = new ArrayList<>();
    List<Verdict> verdicts = new ArrayList<>();
    for (Change change : event.changes(settings.publicUrl(), clock.instant())) {
      verdicts.addAll(
          rules.decide(
              change,
              (audience, any) -> requireNonNullElse(event.followers(), List.of()),
              messages::add));
    }
    messages.forEach(this::print);
    verdicts.removeIf(verdict -> verdict.error() == null);
    verdicts.forEach(
        failed ->
            out.printf(
                "%n=== The rule %s in %s failed: %s%n",
                failed.rule().id(), failed.rule().file(), failed.error()));
    out.printf("%nNotifications: %d. None was sent.%n", messages.size());
    return verdicts.isEmpty();
  }

  private void print(Notification message) {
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
