package io.askwire.router.status;

import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.delivery.Deliveries;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.ChannelSpec.Availability;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.rules.RuleBook;
import io.askwire.router.rules.RuleCounts;
import io.askwire.router.status.LedgerFigures.Backlog;
import io.askwire.router.status.Overview.ChannelView;
import io.askwire.router.status.Overview.RuleView;
import io.askwire.router.support.Database;
import io.askwire.router.support.Settings;
import io.askwire.router.support.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
    try (Handle ledger = database.open()) {
      return overview(LedgerFigures.read(ledger, capture.slot()), null);
    } catch (JdbiException e) {
      return overview(LedgerFigures.NONE, Text.cause(e));
    }
  }

  private Overview overview(LedgerFigures ledger, @Nullable String ledgerError) {
    RuleBook.Edition edition = book.edition();
    return new Overview(
        Overview.Capture.of(capture, ledger.slotBytes()),
        channels(edition.rules(), ledger),
        new Overview.Routes(
            edition.number(), edition.since(), edition.rejection(), rules(edition.rules(), ledger)),
        List.of(),
        ledgerError);
  }

  private List<ChannelView> channels(RuleSet rules, LedgerFigures ledger) {
    Map<String, ChannelSpec> declared =
        rules.declared().stream().collect(Collectors.toMap(ChannelSpec::name, spec -> spec));
    return Stream.concat(declared.keySet().stream(), ledger.backlogs().keySet().stream())
        .distinct()
        .sorted()
        .map(name -> channel(name, declared.get(name), ledger))
        .toList();
  }

  private ChannelView channel(String name, @Nullable ChannelSpec spec, LedgerFigures ledger) {
    ChannelHealth.Report health = deliveries.health(name).report();
    Backlog backlog = ledger.backlogs().getOrDefault(name, Backlog.EMPTY);
    boolean paused = ledger.pausedByChannel().getOrDefault(name, false);
    String state =
        spec == null
            ? "unrouted"
            : switch (spec.availability(settings)) {
              case OFF -> "off";
              case SETTING_MISSING -> "unconfigured";
              case CONFIGURED -> paused ? "paused" : health.down() ? "down" : "up";
            };
    return new ChannelView(
        name,
        state,
        paused,
        health.rate(),
        health.delivered(),
        backlog.waiting(),
        backlog.oldest(),
        backlog.parked(),
        health.lastFailure(),
        spec == null || spec.availability(settings) == Availability.OFF
            ? List.of()
            : spec.missingSettings(settings));
  }

  private List<RuleView> rules(RuleSet rules, LedgerFigures ledger) {
    Map<String, RuleView> views = new LinkedHashMap<>();
    rules
        .rules()
        .forEach(rule -> views.put(rule.id(), rule(rule.id(), rule.file(), rule.types(), ledger)));
    // A rule that has been removed stays in view while it has parked changes.
    ledger
        .parkedByRule()
        .keySet()
        .forEach(id -> views.computeIfAbsent(id, gone -> rule(id, "", List.of(), ledger)));
    return List.copyOf(views.values());
  }

  private RuleView rule(String id, String file, List<String> types, LedgerFigures ledger) {
    return new RuleView(
        id,
        file,
        types,
        counts.changes(id),
        counts.messages(id),
        ledger.parkedByRule().getOrDefault(id, 0L));
  }
}
