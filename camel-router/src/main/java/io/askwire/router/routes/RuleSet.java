package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import io.askwire.router.routes.Rule.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.camel.CamelContext;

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
  /**
   * The verdict of each rule for the change. Of two messages with one id, the earlier rule's stays.
   */
  public List<Verdict> decide(Change change) {
    Set<String> taken = new HashSet<>();
    List<Verdict> verdicts = new ArrayList<>();
    for (Rule rule : rules) {
      if (rule.types().contains(change.type())) {
        Verdict verdict = rule.apply(change);
        List<Notification> first =
            verdict.notifications().stream()
                .filter(message -> taken.add(message.channel() + " " + message.messageId()))
                .toList();
        verdicts.add(new Verdict(rule, first, verdict.error()));
      }
    }
    return verdicts;
  }

  @Override
  public void close() {
    context.stop();
  }
}
