package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.capture.CapturedRow;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.routes.Rule.Verdict;
import io.askwire.router.routes.RuleSet;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last step of capture: puts each change through the rules, and stores what they decide. */
public final class RuleRunner implements Processor, BatchParticipant {
  private static final Logger log = LoggerFactory.getLogger(RuleRunner.class);

  private final RuleBook book;
  private final OutboxWriter outbox;
  private final RuleCounts counts;
  private RuleBook.@Nullable Loan loan;
  private @Nullable List<ChannelSpec> registered;

  public RuleRunner(RuleBook book, OutboxWriter outbox, RuleCounts counts) {
    this.book = book;
    this.outbox = outbox;
    this.counts = counts;
  }

  @Override
  public void process(Exchange exchange) {
    Handle ledger = CapturedRow.of(exchange).ledger();
    for (Object change : exchange.getMessage().getBody(List.class)) {
      for (Verdict verdict : rulesOfThisBatch(ledger).decide((Change) change)) {
        store(ledger, (Change) change, verdict);
      }
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    registered = null;
  }

  @Override
  public void flush(Handle ledger) {
    register(ledger, loan == null ? book.edition().rules() : loan.rules());
    outbox.flush(ledger);
  }

  @Override
  public void batchEnded() {
    if (loan != null) {
      loan.close();
      loan = null;
    }
    outbox.batchEnded();
  }

  private RuleSet rulesOfThisBatch(Handle ledger) {
    if (loan == null) {
      loan = book.borrow();
      register(ledger, loan.rules());
    }
    return loan.rules();
  }

  private void register(Handle ledger, RuleSet rules) {
    if (!rules.declared().equals(registered)) {
      outbox.open(ledger, rules.declared());
      registered = rules.declared();
    }
  }

  private void store(Handle ledger, Change change, Verdict verdict) {
    counts.record(verdict, outbox.add(ledger, verdict.notifications()));
    String error = verdict.error();
    if (error != null) {
      log.warn(
          "The rule {} failed on change {}, which is parked for it: {}",
          verdict.rule().id(),
          change.id(),
          error);
      ParkedChanges.park(ledger, verdict.rule().id(), change, error);
    }
  }
}
