package io.askwire.router.status;

import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.delivery.Deliveries;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.ChannelSpec.Availability;
import io.askwire.router.routes.Rule;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.rules.RuleBook;
import io.askwire.router.rules.RuleCounts;
import io.askwire.router.status.LedgerFigures.Backlog;
import io.askwire.router.status.Overview.ChannelView;
import io.askwire.router.status.Overview.RuleView;
import io.askwire.router.support.Database;
import io.askwire.router.support.Settings;
import io.askwire.router.support.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Overview}. It still answers when the database does not. */
public record Observer(
    Settings settings,
    Database database,
    CaptureStatus capture,
    RuleBook book,
    RuleCounts counts,
    Deliveries deliveries) {

  public Overview overview() {
    try (Handle ledger = database.openForStatus()) {
      return overview(
          Optional.of(
              LedgerFigures.read(ledger, capture.slot(), book.edition().rules().declared())),
          null);
    } catch (JdbiException e) {
      return overview(Optional.empty(), Text.cause(e));
    }
  }

  private Overview overview(Optional<LedgerFigures> ledger, @Nullable String ledgerError) {
    RuleBook.Edition edition = book.edition();
    return new Overview(
        Overview.Capture.of(capture, ledger.map(LedgerFigures::slotBytes).orElse(null)),
        channels(edition.rules(), ledger),
        new Overview.Routes(
            edition.number(),
            edition.since(),
            edition.rejection(),
            edition.needsRestart(),
            rules(edition.rules(), ledger.map(LedgerFigures::parkedByRule))),
        List.of(),
        ledgerError);
  }

  private List<ChannelView> channels(RuleSet rules, Optional<LedgerFigures> ledger) {
    Map<String, ChannelSpec> declared = new HashMap<>();
    rules.declared().forEach(spec -> declared.put(spec.name(), spec));
    // A route that is declared and switched off, as by autoStartup, delivers as little as none.
    declared
        .values()
        .removeIf(
            spec ->
                spec.availability(settings) == Availability.CONFIGURED
                    && rules.channels().stream().noneMatch(running -> running.spec().equals(spec)));
    return Stream.concat(
            rules.declared().stream().map(ChannelSpec::name),
            ledger.stream().flatMap(known -> known.backlogs().keySet().stream()))
        .distinct()
        .sorted()
        .map(name -> channel(name, declared.get(name), ledger))
        .toList();
  }

  private ChannelView channel(
      String name, @Nullable ChannelSpec spec, Optional<LedgerFigures> ledger) {
    ChannelHealth.Report health = deliveries.health(name).report();
    Optional<Backlog> backlog =
        ledger.map(known -> known.backlogs().getOrDefault(name, Backlog.EMPTY));
    Boolean paused =
        ledger.map(known -> known.pausedByChannel().getOrDefault(name, false)).orElse(null);
    String state =
        spec == null
            ? "unrouted"
            : switch (spec.availability(settings)) {
              case OFF -> "off";
              case SETTING_MISSING -> "unconfigured";
              case CONFIGURED ->
                  paused == null
                      ? "unknown"
                      : paused
                          ? "paused"
                          : running(
                              health,
                              backlog.orElseThrow(),
                              ledger.orElseThrow().atTheirRate().contains(name));
            };
    return new ChannelView(
        name,
        state,
        paused,
        health.rate(),
        health.delivered(),
        backlog.map(Backlog::waiting).orElse(null),
        backlog.map(Backlog::oldest).orElse(null),
        backlog.map(Backlog::parked).orElse(null),
        health.lastFailure(),
        spec == null || spec.availability(settings) == Availability.OFF
            ? List.of()
            : spec.missingSettings(settings));
  }

  private static String running(ChannelHealth.Report health, Backlog backlog, boolean atItsRate) {
    // With the refused messages gone, nothing is left to suggest that the channel was at fault.
    if (health.down() && !(health.onlyProbablyDown() && backlog.waiting() == 0)) {
      return "down";
    }
    if (atItsRate && backlog.waiting() > 0) {
      return "limited";
    }
    return backlog.stalled() ? "stalled" : "up";
  }

  private List<RuleView> rules(RuleSet rules, Optional<Map<String, Long>> parked) {
    Map<String, RuleView> views = new LinkedHashMap<>();
    rules.rules().forEach(rule -> views.put(rule.id(), rule(rule.id(), rule, parked)));
    // A rule that has been removed stays in view while it has parked changes.
    parked
        .orElse(Map.of())
        .keySet()
        .forEach(id -> views.computeIfAbsent(id, gone -> rule(id, null, parked)));
    return List.copyOf(views.values());
  }

  private RuleView rule(String id, @Nullable Rule rule, Optional<Map<String, Long>> parked) {
    return new RuleView(
        id,
        rule == null ? "" : rule.file(),
        rule == null ? List.of() : rule.types(),
        counts.changes(id),
        counts.messages(id),
        parked.map(known -> known.getOrDefault(id, 0L)).orElse(null),
        rule != null && rule.isSuspended());
  }
}
