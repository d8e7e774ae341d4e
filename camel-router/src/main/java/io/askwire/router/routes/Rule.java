package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Audience;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Drafts;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * A route that starts from {@code change:}.
 *
 * @param forEach null for a rule that runs once for a change
 */
public record Rule(
    String id,
    String file,
    List<String> types,
    @Nullable Audience forEach,
    CamelContext context,
    Processor route) {
  /**
   * Hands over what the rule sends, a run at a time, so that a large audience is never in memory at
   * once.
   *
   * @return the error, if the rule threw; that run sends nothing, and is the last
   */
  public Optional<String> apply(Change change, Followers followers, Consumer<Notification> outbox) {
    List<Map<String, Object>> runs =
        forEach == null
            ? List.of(Map.of())
            : followers.of(forEach, change).stream()
                .map(address -> Map.<String, Object>of(Headers.TO, address))
                .toList();
    for (Map<String, Object> headers : runs) {
      Exchange exchange = new DefaultExchange(context);
      exchange.getMessage().setBody(change);
      exchange.getMessage().getHeaders().putAll(headers);
      var drafts = new Drafts(id, change, exchange);
      try {
        route.process(exchange);
      } catch (Exception e) {
        exchange.setException(e);
      }
      Exception failure = exchange.getException();
      if (failure instanceof JdbiException databaseAway) {
        throw databaseAway; // No fault of the rule: the batch fails, and is read again.
      }
      if (failure != null) {
        return Optional.of(Text.cause(failure));
      }
      drafts.notifications().forEach(outbox);
    }
    return Optional.empty();
  }
}
