package io.askwire.router.resync;

import io.askwire.router.capture.CheckpointTable;
import io.askwire.router.capture.Continuity;
import io.askwire.router.capture.Slot;
import io.askwire.router.support.Database;
import io.askwire.router.support.Sql;
import io.askwire.router.support.StartupFault;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * {@code askwire resync}: asks for a resync, and follows it. A router does the work, so the
 * messages are made with the rules and settings that are in force, not with those of an operator's
 * shell.
 */
public record ResyncCommand(Database database, Clock clock, PrintWriter out) {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);

  private record Request(boolean finished, long changes, @Nullable String error) {}

  public void run(boolean force) throws InterruptedException {
    try (Handle ledger = database.open()) {
      if (!Sql.holds(ledger, "to_regclass('router.checkpoint') IS NOT NULL")) {
        throw new StartupFault("no router has run on this database; check ASKWIRE_DB_URL");
      }
      database.migrate("router", "ledger");
      Optional<String> capture =
          ledger
              .select("SELECT capture FROM router.checkpoint WHERE commit_lsn IS NOT NULL")
              .mapTo(String.class)
              .findFirst();
      if (capture.isEmpty()) {
        out.println("Nothing to resync: the router has not finished its first load.");
        return;
      }
      var checkpoints = new CheckpointTable(ledger, "router", capture.get());
      var posts = new PostTables(List.of("public.question", "public.answer"), clock);
      Optional<String> reason =
          new Continuity(checkpoints, Slot.of(ledger, capture.get()), posts).findBreak();
      if (reason.isEmpty() && !force) {
        out.println(
            "Nothing to resync: the slot holds every change. --force compares the tables all the same.");
        return;
      }
      out.println("Resyncing" + reason.map(why -> ", since " + why).orElse("") + ".");
      follow(ledger, ledger.inTransaction(transaction -> request(checkpoints)));
    }
  }

  /** Joins a resync that is under way, which a new request would only interrupt. */
  private static long request(CheckpointTable checkpoints) {
    Handle ledger = checkpoints.session();
    return ledger
        .select("UPDATE router.resync SET error = NULL WHERE finished_at IS NULL RETURNING id")
        .mapTo(long.class)
        .findFirst()
        .orElseGet(
            () -> {
              checkpoints.renewGeneration();
              return ledger
                  .select("INSERT INTO router.resync DEFAULT VALUES RETURNING id")
                  .mapTo(long.class)
                  .one();
            });
  }

  private void follow(Handle ledger, long id) throws InterruptedException {
    while (true) {
      Request request =
          ledger
              .select(
                  "SELECT finished_at IS NOT NULL, changes, error FROM router.resync WHERE id = ?",
                  id)
              .map(
                  (row, context) ->
                      new Request(row.getBoolean(1), row.getLong(2), row.getString(3)))
              .one();
      if (request.finished()) {
        out.printf("Done. Missed changes that went through the rules: %d%n", request.changes());
        return;
      }
      if (request.error() != null) {
        throw new StartupFault("the router cannot resync, and keeps trying: " + request.error());
      }
      if (!Sql.holds(
          ledger,
          "EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'askwire-router%')")) {
        out.println("No router is running. The next one to start does the resync.");
        return;
      }
      Thread.sleep(LOOK_EVERY.toMillis());
    }
  }
}
