package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.FollowTable;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.support.Database;
import io.askwire.router.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Changes on which a rule threw. Each waits, for that rule alone, to be run again or discarded. */
public record ParkedChanges(Database database, RuleBook book, Supplier<OutboxWriter> outboxes) {
  private static final int PAGE = 100;

  /** Picks one parked change by its id, or all of a rule. */
  public record Selection(@Nullable Long id, @Nullable String rule) {}

  /** How many were cleared, and on how many the rule failed again. */
  public record Tally(int done, int failed) {}

  private record Parked(long id, String rule, Change change) {}

  static void park(Handle ledger, String rule, Change change, String error) {
    ledger.execute(
        "INSERT INTO router.parked_change (rule, question_id, change, error) VALUES (?, ?, ?::json, ?)",
        rule,
        change.question().id(),
        Json.write(change),
        error);
  }

  public Tally discard(Selection selection) {
    try (Handle ledger = database.open()) {
      return new Tally(
          ledger
              .createUpdate("DELETE FROM router.parked_change WHERE id = :id OR rule = :rule")
              .bindMethods(selection)
              .execute(),
          0);
    }
  }

  /** Runs the rule as it is now on each change as it was then. */
  public Tally retry(Selection selection) {
    OutboxWriter outbox = outboxes.get();
    int done = 0;
    int failed = 0;
    long after = 0;
    try (Handle ledger = database.open()) {
      for (boolean more = true; more; ) {
        try (RuleBook.Loan loan = book.borrow()) {
          ledger.begin();
          outbox.open(ledger, loan.rules().declared());
          List<Parked> page = page(ledger, selection, after);
          for (Parked parked : page) {
            if (rerun(ledger, loan.rules(), outbox, parked)) {
              done++;
            } else {
              failed++;
            }
            after = parked.id();
          }
          outbox.flush(ledger);
          ledger.commit();
          outbox.batchEnded();
          more = page.size() == PAGE;
        }
      }
    }
    return new Tally(done, failed);
  }

  private static List<Parked> page(Handle ledger, Selection selection, long after) {
    return ledger
        .createQuery(
            """
            SELECT id, rule, change FROM router.parked_change WHERE (id = :id OR rule = :rule) AND id > :after
            ORDER BY id LIMIT :limit FOR UPDATE
            """)
        .bindMethods(selection)
        .bind("after", after)
        .bind("limit", PAGE)
        .map(
            (row, context) ->
                new Parked(
                    row.getLong("id"),
                    row.getString("rule"),
                    Json.read(row.getString("change"), Change.class)))
        .list();
  }

  private static boolean rerun(Handle ledger, RuleSet rules, OutboxWriter outbox, Parked parked) {
    Optional<String> error =
        rules.rules().stream()
            .filter(
                rule ->
                    rule.id().equals(parked.rule())
                        && rule.types().contains(parked.change().type()))
            .findAny()
            .map(
                rule ->
                    rule.apply(
                        parked.change(),
                        new FollowTable(ledger),
                        message -> outbox.addUnlessStored(ledger, message)))
            .orElse(
                Optional.of(
                    "no rule " + parked.rule() + " takes " + parked.change().type() + " now"));
    if (error.isPresent()) {
      ledger.execute(
          "UPDATE router.parked_change SET error = ? WHERE id = ?", error.get(), parked.id());
      return false;
    }
    ledger.execute("DELETE FROM router.parked_change WHERE id = ?", parked.id());
    return true;
  }
}
