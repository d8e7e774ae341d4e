package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Audience;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Notification;
import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * A route that starts from {@code change:}.
 *
 * @param forEach null for a rule that runs once for a change
 * @param sources the texts that it is made of, by which an edit of this rule is told from another
 * @param overruns since it was last edited
 */
public record Rule(
    String id,
    String file,
    List<String> types,
    @Nullable Audience forEach,
    CamelContext context,
    Processor route,
    List<String> sources,
    Overruns overruns) {

  /** A suspended rule does not run: each of its changes is parked at once. */
  public boolean isSuspended() {
    return overruns.areTooMany();
  }

  public Rule countingIn(Overruns other) {
    return new Rule(id, file, types, forEach, context, route, sources, other);
  }

  /** Runs the rule on one change, and waits no longer than its time. */
  public Verdict apply(Change change, Followers followers, Consumer<Notification> outbox) {
    return RuleThread.run(List.of(new RuleRun(this, change, followers, outbox))).get(0);
  }
}
