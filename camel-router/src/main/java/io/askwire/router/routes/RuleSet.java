package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * One version of the rules and channels, running in a CamelContext of its own.
 *
 * @param rules in file-name order
 * @param declared every channel that a route defines
 * @param channels those of them that are running
 */
public record RuleSet(
    CamelContext context, List<Rule> rules, List<ChannelSpec> declared, List<Channel> channels)
    implements AutoCloseable {
  /** That a rule ran, and its error if it threw. */
  public record Verdict(Rule rule, @Nullable String error) {}

  /**
   * Runs the change's rules. Of two messages with one id, only the earlier rule's reaches the
   * outbox.
   */
  public List<Verdict> decide(Change change, Followers followers, Consumer<Notification> outbox) {
    Set<String> taken = new HashSet<>();
    Consumer<Notification> firstOnly =
        message -> {
          if (taken.add(message.channel() + " " + message.messageId())) {
            outbox.accept(message);
          }
        };
    List<Verdict> verdicts = new ArrayList<>();
    for (Rule rule : rules) {
      if (rule.types().contains(change.type())) {
        verdicts.add(new Verdict(rule, rule.apply(change, followers, firstOnly).orElse(null)));
      }
    }
    return verdicts;
  }

  @Override
  public void close() {
    context.stop();
  }
}
