package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Audience;
import io.askwire.router.following.Followers;
import io.askwire.router.outbox.Drafts;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.Text;
import io.askwire.router.support.TimeLimit;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * One rule at work on one change. With {@code forEach} it hands over each person's messages as they
 * are made, so a large audience is never in memory, and one who fails costs the others nothing.
 */
final class RuleRun {
  private static final TimeLimit.Budget BUDGET =
      new TimeLimit.Budget(Duration.ofSeconds(2), Duration.ofSeconds(10));
  private static final Duration EXTRA_FOR_EACH_PERSON = Duration.ofMillis(10);

  /** Stands for the audience of a rule that has none. */
  private static final String ONCE = "";

  private final Rule rule;
  private final Change change;
  private final Followers followers;
  private final Consumer<Notification> outbox;

  // Written only where the time limit is not counting, so never by a thread that has been disowned.
  private final Deque<String> waiting = new ArrayDeque<>();
  private final Set<String> missed = new LinkedHashSet<>();
  private int served;
  private @Nullable String error;

  RuleRun(Rule rule, Change change, Followers followers, Consumer<Notification> outbox) {
    this.rule = rule;
    this.change = change;
    this.followers = followers;
    this.outbox = outbox;
  }

  /** False if it ran out of time, and so has called {@code afterOverrun} on another thread. */
  boolean run(Runnable afterOverrun) {
    Audience audience = rule.forEach();
    waiting.addAll(audience == null ? List.of(ONCE) : followers.of(audience, change));
    if (waiting.isEmpty()) {
      return true;
    }
    if (rule.isSuspended()) {
      error =
          "suspended until it is edited, since it has run out of time " + Overruns.MOST + " times";
      return true;
    }
    TimeLimit limit =
        TimeLimit.start(
            BUDGET,
            overrun -> {
              rule.overruns().add();
              error = "ran out of time: it " + overrun;
              afterOverrun.run();
            });
    try {
      for (String person = waiting.peek(); person != null; ) {
        Exchange exchange = new DefaultExchange(rule.context());
        var drafts = new Drafts(rule.id(), change, exchange);
        process(exchange, person);
        person = TimeLimit.excluding(() -> conclude(exchange, drafts)).orElse(null);
        limit.refund(EXTRA_FOR_EACH_PERSON);
      }
    } catch (RuntimeException | Error e) {
      if (limit.end()) {
        throw e;
      }
    }
    return limit.end();
  }

  Verdict verdict() {
    return new Verdict(
        rule,
        error,
        Stream.concat(missed.stream(), waiting.stream())
            .filter(person -> !person.equals(ONCE))
            .toList(),
        rule.forEach() == null ? null : served);
  }

  private void process(Exchange exchange, String person) {
    exchange.getMessage().setBody(change);
    if (!person.equals(ONCE)) {
      exchange.getMessage().setHeader(Headers.TO, person);
    }
    if (rule.forEach() == Audience.TAG_FOLLOWER) {
      exchange.getMessage().setHeader(Headers.FOR_TAG, true);
    }

    try {
      rule.route().process(exchange);
    } catch (Throwable e) {
      exchange.setException(e);
    }
  }

  /** Returns who is next. */
  private Optional<String> conclude(Exchange exchange, Drafts drafts) {
    String person = waiting.remove();
    Exception failure = exchange.getException();
    if (failure instanceof JdbiException databaseAway) {
      throw databaseAway; // No fault of the rule: the batch fails, and is read again.
    }
    if (failure == null) {
      drafts.notifications().forEach(outbox);
      served++;
    } else {
      error = requireNonNullElse(error, Text.cause(failure));
      missed.addAll(
          person.equals(ONCE) ? drafts.addressees(exchange.getMessage()) : List.of(person));
    }
    return Optional.ofNullable(waiting.peek());
  }
}
