package io.askwire.system.faults;

import static io.askwire.system.harness.Patience.await;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.askwire.system.faults.Fault.Target;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.awaitility.core.ConditionFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * Rounds of faults under load. Each is judged by itself, so that what one round's faults may repeat
 * excuses nothing in another.
 */
final class Trial {
  private final Installation askwire;
  private final Jdbi database;
  private final Dice dice;
  private final History history;
  private final Model model = new Model();
  private final Checker checker = new Checker();

  private Subscriptions subscriptions = Subscriptions.NONE;

  Trial(Installation askwire, Dice dice) throws SQLException {
    this.askwire = askwire;
    this.dice = dice;
    database = askwire.database();
    history = new History(database);
  }

  /** A wait that outlasts the other faults of a round. */
  static ConditionFactory outlast(String what) {
    return await(what).atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofMillis(100));
  }

  /** The writers go on until the faults are over and they have committed that many changes. */
  Report round(List<Fault> faults, long leastChanges) throws Exception {
    long goal = history.size() + leastChanges;
    long newest =
        database.withHandle(
            handle ->
                handle.select("select last_value from question_id_seq").mapTo(long.class).one());
    subscribe(Subscriptions.draw(dice, newest));
    askwire.sinks().smtp.delayReplies(Saboteur.SMTP_DELAY);
    var writers = new Writers(askwire, dice.split());
    try (writers) {
      strikeAllTargets(faults);
      outlast("enough is written")
          .pollInterval(Duration.ofMillis(500))
          .until(() -> history.size() >= goal);
    }
    askwire.sinks().smtp.behave();
    return judge(faults);
  }

  /** Waits until the router has no more to send, and judges all since the last time. */
  Report judge(List<Fault> faults) throws Exception {
    awaitQuiet();
    List<Change> changes = history.take();
    Model.Due due = model.due(changes, subscriptions);
    subscribe(Subscriptions.NONE);
    List<Arrival> arrivals = askwire.sinks().take();
    var tallies = new EnumMap<Channel, Tally>(Channel.class);
    for (Channel channel : Channel.values()) {
      long bound = faults.stream().mapToLong(fault -> fault.repeatsOn(channel)).sum();
      tallies.put(channel, checker.judge(channel, due, arrivals, bound));
    }
    return Report.of(faults, changes, tallies);
  }

  private void subscribe(Subscriptions next) {
    subscriptions = next;
    database.useHandle(next::store);
  }

  private void strikeAllTargets(List<Fault> faults) throws Exception {
    Map<Target, List<Fault>> byTarget =
        faults.stream().collect(groupingBy(Fault::target, TreeMap::new, toList()));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      var strikes = new ExecutorCompletionService<Void>(threads);
      for (List<Fault> inTurn : byTarget.values()) {
        var saboteur = new Saboteur(askwire, dice.split());
        var unused =
            strikes.submit(
                () -> {
                  for (Fault fault : inTurn) {
                    saboteur.strike(fault);
                  }
                  return null;
                });
      }
      for (int left = byTarget.size(); left > 0; left--) {
        strikes.take().get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  /** The ledger says when to look, and has no say in the verdict. */
  private void awaitQuiet() {
    try (Handle handle = database.open()) {
      handle.execute("set history.writer = 'SQL'");
      long last =
          handle
              .select(
                  "insert into question (email, title, text) values (?, ?, ?) returning id",
                  dice.email(),
                  dice.text(),
                  dice.text())
              .mapTo(long.class)
              .one();
      String isQuiet =
          """
          select exists (select from router.outbox where question_id = ?)
            and not exists (select from router.outbox where state = 'waiting')
            and not exists (select from router.outbox where state = 'deferred')
          """;
      outlast("all is sent").until(() -> handle.select(isQuiet, last).mapTo(boolean.class).one());
    }
  }
}
