package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.FollowTable;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.routes.Overruns;
import io.askwire.router.routes.Rule;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.routes.Verdict;
import io.askwire.router.support.Column;
import io.askwire.router.support.Database;
import io.askwire.router.support.Json;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Changes on which a rule failed. Each waits, for that rule alone, to be run again or discarded.
 */
public record ParkedChanges(Database database, RuleBook book, Supplier<OutboxWriter> outboxes) {
  private static final int PAGE = 100;
  private static final String SELECTED = "(id = :id OR rule = :rule) AND discarded_at IS NULL";

  /** Picks one parked change by its id, or all of a rule. */
  public record Selection(@Nullable Long id, @Nullable String rule) {}

  /** How many were cleared, and the error of each on which the rule failed again. */
  public record Tally(int done, List<String> errors) {}

  /**
   * @param served null if the rule had no audience, so that {@code missed} may be incomplete
   */
  private record Parked(
      long id, String rule, Change change, Set<String> missed, @Nullable Integer served) {}

  static void park(Handle ledger, Change change, Verdict verdict) {
    ledger.execute(
        "INSERT INTO router.parked_change (rule, question_id, change, error, missed, served) VALUES (?, ?, ?::json, ?, ?, ?::int)",
        verdict.rule().id(),
        change.question().id(),
        Json.write(change),
        verdict.error(),
        Column.text(verdict.missed(), address -> address),
        verdict.served());
  }

  /** What is left is enough for a look-up to say what was given up. */
  public int discard(Selection selection) {
    try (Handle ledger = database.open()) {
      return ledger
          .createUpdate(
              "UPDATE router.parked_change SET discarded_at = now(), change = (change::jsonb #- '{question,text}' #- '{answer,text}')::json WHERE "
                  + SELECTED)
          .bindMethods(selection)
          .execute();
    }
  }

  /** Runs the rule as it is now on each change as it was then. */
  public Tally retry(Selection selection) {
    OutboxWriter outbox = outboxes.get();
    // Pressing the button must not suspend the rule for new changes.
    var overruns = new Overruns(Clock.systemUTC());
    int tried = 0;
    List<String> errors = new ArrayList<>();
    long after = 0;
    try (Handle ledger = database.open()) {
      for (boolean more = true; more; ) {
        try (RuleBook.Loan loan = book.borrow()) {
          ledger.begin();
          outbox.open(ledger, loan.rules().declared());
          List<Parked> page = page(ledger, selection, after);
          for (Parked parked : page) {
            rerun(ledger, loan.rules(), overruns, outbox, parked).ifPresent(errors::add);
            after = parked.id();
          }
          outbox.flush(ledger);
          ledger.commit();
          outbox.batchEnded();
          tried += page.size();
          more = page.size() == PAGE;
        }
      }
    }
    return new Tally(tried - errors.size(), errors);
  }

  private static List<Parked> page(Handle ledger, Selection selection, long after) {
    return ledger
        .createQuery(
            "SELECT * FROM router.parked_change WHERE "
                + SELECTED
                + " AND id > :after ORDER BY id LIMIT :limit FOR UPDATE")
        .bindMethods(selection)
        .bind("after", after)
        .bind("limit", PAGE)
        .map(
            (row, context) ->
                new Parked(
                    row.getLong("id"),
                    row.getString("rule"),
                    Json.read(row.getString("change"), Change.class),
                    Set.copyOf(Column.strings(row, "missed")),
                    row.getObject("served", Integer.class)))
        .list();
  }

  /** Returns the error, if there is one again. */
  private static Optional<String> rerun(
      Handle ledger, RuleSet rules, Overruns overruns, OutboxWriter outbox, Parked parked) {
    String type = parked.change().type();
    Optional<Rule> rule =
        rules.rules().stream()
            .filter(each -> each.id().equals(parked.rule()) && each.types().contains(type))
            .findAny();
    if (rule.isEmpty()) {
      return Optional.of("no rule " + parked.rule() + " takes " + type + " now");
    }
    Followers untold =
        (audience, change) ->
            new FollowTable(ledger)
                .of(audience, change).stream()
                    .filter(address -> parked.served() == null || parked.missed().contains(address))
                    .toList();
    Verdict verdict =
        rule.get()
            .countingIn(overruns)
            .apply(parked.change(), untold, message -> outbox.addUnlessStored(ledger, message));
    if (verdict.error() == null) {
      ledger.execute("DELETE FROM router.parked_change WHERE id = ?", parked.id());
    } else {
      ledger.execute(
          "UPDATE router.parked_change SET error = ?, missed = ?, served = coalesce(served, 0) + ?::int WHERE id = ?",
          verdict.error(),
          Column.text(verdict.missed(), address -> address),
          verdict.served(),
          parked.id());
    }
    return Optional.ofNullable(verdict.error());
  }
}
