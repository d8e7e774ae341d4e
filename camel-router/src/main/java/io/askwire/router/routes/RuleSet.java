package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Notification;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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
    return RuleThread.run(
        rules.stream()
            .filter(rule -> rule.types().contains(change.type()))
            .map(rule -> new RuleRun(rule, change, followers, firstOnly))
            .toList());
  }

  /** A rule that an edit has left as it was keeps its overruns, and so its suspension. */
  public RuleSet withOverrunsOf(RuleSet earlier) {
    List<Rule> counting =
        rules.stream()
            .map(
                rule ->
                    earlier.rules.stream()
                        .filter(
                            old ->
                                old.id().equals(rule.id()) && old.sources().equals(rule.sources()))
                        .findAny()
                        .map(old -> rule.countingIn(old.overruns()))
                        .orElse(rule))
            .toList();
    return new RuleSet(context, counting, declared, channels);
  }

  @Override
  public void close() {
    context.stop();
  }
}
