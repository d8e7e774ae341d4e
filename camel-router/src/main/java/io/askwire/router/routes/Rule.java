package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.outbox.Drafts;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.Text;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** A route that starts from {@code change:}. */
public record Rule(
    String id, String file, List<String> types, CamelContext context, Processor route) {
  /**
   * What a rule made of a change.
   *
   * @param error null unless the rule threw, in which case there are no notifications
   */
  public record Verdict(Rule rule, List<Notification> notifications, @Nullable String error) {}

  public Verdict apply(Change change) {
    Exchange exchange = new DefaultExchange(context);
    exchange.getMessage().setBody(change);
    var drafts = new Drafts(id, change, exchange);
    try {
      route.process(exchange);
    } catch (Exception e) {
      exchange.setException(e);
    }
    return exchange.getException() == null
        ? new Verdict(this, drafts.notifications(), null)
        : new Verdict(this, List.of(), Text.cause(exchange.getException()));
  }
}
