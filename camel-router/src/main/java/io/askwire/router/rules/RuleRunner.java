package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.capture.BatchParticipant;
import io.askwire.router.capture.CapturedRow;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.support.Json;
import io.askwire.router.support.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last step of capture: puts each change through the rules, and stores what they decide. */
public final class RuleRunner implements Processor, BatchParticipant {
  private static final Logger log = LoggerFactory.getLogger(RuleRunner.class);

  private final RuleSet rules;
  private final OutboxWriter outbox;

  public RuleRunner(RuleSet rules, OutboxWriter outbox) {
    this.rules = rules;
    this.outbox = outbox;
  }

  @Override
  public void process(Exchange exchange) {
    Handle ledger = CapturedRow.of(exchange).ledger();
    for (Object change : exchange.getMessage().getBody(List.class)) {
      run(ledger, (Change) change);
    }
  }

  private void run(Handle ledger, Change change) {
    Set<String> stored = new HashSet<>();
    for (Rule rule : rules.rules()) {
      if (rule.types().contains(change.type())) {
        for (Notification notification : applyOrPark(ledger, rule, change)) {
          if (stored.add(notification.channel() + " " + notification.messageId())) {
            outbox.add(ledger, notification);
          }
        }
      }
    }
  }

  private static List<Notification> applyOrPark(Handle ledger, Rule rule, Change change) {
    try {
      return rule.apply(change);
    } catch (Exception e) {
      String error = Text.cause(e);
      log.warn(
          "The rule {} failed on change {}, which is parked for it: {}",
          rule.id(),
          change.id(),
          error);
      ledger.execute(
          "INSERT INTO router.parked_change (rule, question_id, change, error) VALUES (?, ?, ?::json, ?)",
          rule.id(),
          change.question().id(),
          Json.write(change),
          error);
      return List.of();
    }
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    outbox.open(ledger, rules.declared());
  }

  @Override
  public void flush(Handle ledger) {
    outbox.flush(ledger);
  }

  @Override
  public void batchEnded() {
    outbox.batchEnded();
  }
}
