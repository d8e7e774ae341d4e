package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.capture.CapturedRow;
import io.askwire.router.following.FollowTable;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.outbox.PurgedText;
import io.askwire.router.routes.RuleSet;
import io.askwire.router.routes.Verdict;
import io.askwire.router.support.Json;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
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
  private @Nullable Batch batch;
  private @Nullable List<ChannelSpec> registered;

  private record Batch(RuleBook.Loan loan, Followers followers) {}

  public RuleRunner(RuleBook book, OutboxWriter outbox, RuleCounts counts) {
    this.book = book;
    this.outbox = outbox;
    this.counts = counts;
  }

  @Override
  public void process(Exchange exchange) {
    Handle ledger = CapturedRow.of(exchange).ledger();
    for (Object each : exchange.getMessage().getBody(List.class)) {
      Change change = (Change) each;
      Batch current = thisBatch(ledger);
      if (change.type().endsWith(".deleted")) {
        outbox.postDeleted(change.question().id());
      }
      current
          .loan()
          .rules()
          .decide(change, current.followers(), message -> store(ledger, message))
          .forEach(verdict -> record(ledger, change, verdict));
    }
  }

  @Override
  public void onMessage(Handle ledger, String content) {
    try {
      Optional.ofNullable(Json.read(content, PurgedText.class))
          .ifPresent(purged -> outbox.erase(ledger, purged));
    } catch (UncheckedIOException notOurs) {
      log.warn("A message {} in the log is malformed, and is ignored", PurgedText.PREFIX);
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    registered = null;
  }

  @Override
  public void flush(Handle ledger) {
    register(ledger, batch == null ? book.edition().rules() : batch.loan().rules());
    outbox.flush(ledger);
  }

  @Override
  public void batchEnded() {
    if (batch != null) {
      batch.loan().close();
      batch = null;
    }
    outbox.batchEnded();
  }

  private Batch thisBatch(Handle ledger) {
    if (batch == null) {
      batch = new Batch(book.borrow(), new FollowTable(ledger));
      register(ledger, batch.loan().rules());
    }
    return batch;
  }

  private void register(Handle ledger, RuleSet rules) {
    if (!rules.declared().equals(registered)) {
      outbox.open(ledger, rules.declared());
      registered = rules.declared();
    }
  }

  private void store(Handle ledger, Notification message) {
    if (outbox.add(ledger, message)) {
      counts.stored(message);
    }
  }

  private void record(Handle ledger, Change change, Verdict verdict) {
    counts.ran(verdict);
    String error = verdict.error();
    if (error != null) {
      log.warn(
          "The rule {} failed on change {}, which is parked for it: {}",
          verdict.rule().id(),
          change.id(),
          error);
      ParkedChanges.park(ledger, change, verdict);
    }
  }
}
