package io.askwire.router.rules;

import io.askwire.router.aggregate.Change;
import io.askwire.router.outbox.Drafts;
import io.askwire.router.outbox.Notification;
import java.util.List;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;

/** A route that starts from {@code change:}. */
record Rule(String id, Set<String> types, CamelContext context, Processor route) {
  /** What the rule sends to the outbox for the change. */
  List<Notification> apply(Change change) throws Exception {
    Exchange exchange = new DefaultExchange(context);
    exchange.getMessage().setBody(change);
    var drafts = new Drafts(id, change, exchange);
    route.process(exchange);
    if (exchange.getException() != null) {
      throw exchange.getException();
    }
    return drafts.notifications();
  }
}
