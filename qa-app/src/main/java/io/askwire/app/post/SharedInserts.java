package io.askwire.app.post;

import io.askwire.app.database.Database;
import io.askwire.app.database.Failure;
import io.askwire.app.database.Sql;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.postgresql.util.PSQLException;

/**
 * Stores the posts that arrive during one insert with the next. A statement, its triggers and its
 * commit cost PostgreSQL more than a short row does.
 */
@Singleton
class SharedInserts {
  private static final int MAX_ROWS = 32;
  private static final int PATIENCE_MILLIS = 100;

  /** Indexing a longer post takes so long that it is better done beside others than after them. */
  private static final int MAX_CHARACTERS = 4_000;

  private record Waiting(NewRow row, CompletableFuture<Optional<Stored>> outcome) {}

  private final BlockingQueue<Waiting> queue = new LinkedBlockingQueue<>();
  private final ExecutorService writers =
      Executors.newFixedThreadPool(Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
  private final Database database;

  SharedInserts(Database database) {
    this.database = database;
  }

  /**
   * Returns once the row is committed. Empty means that it is certainly not stored: it is long, its
   * turn did not come soon, or the statement was refused, perhaps over another row.
   */
  Optional<Stored> offer(NewRow row) {
    if (row.characters() > MAX_CHARACTERS) {
      return Optional.empty();
    }
    Waiting mine = new Waiting(row, new CompletableFuture<>());
    queue.add(mine);
    writers.execute(this::writeWaiting);
    try {
      return mine.outcome.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      return withdraw(mine);
    } catch (TimeoutException | ExecutionException notStoredYet) {
      return withdraw(mine);
    }
  }

  @PreDestroy
  void stop() {
    writers.shutdown();
  }

  /** A row that a writer has taken shares the fate of that statement. */
  private Optional<Stored> withdraw(Waiting mine) {
    return queue.remove(mine) ? Optional.empty() : mine.outcome.join();
  }

  private void writeWaiting() {
    List<Waiting> taken = new ArrayList<>();
    queue.drainTo(taken, MAX_ROWS);
    taken.stream()
        .collect(Collectors.groupingBy(each -> each.row.table()))
        .values()
        .forEach(this::write);
  }

  private void write(List<Waiting> group) {
    List<NewRow> rows = group.stream().map(Waiting::row).toList();
    try {
      List<Stored> stored = database.withConnection(sql -> allOrNone(sql, rows));
      for (int i = 0; i < group.size(); i++) {
        group
            .get(i)
            .outcome
            .complete(stored.isEmpty() ? Optional.empty() : Optional.of(stored.get(i)));
      }
    } catch (RuntimeException failed) {
      group.forEach(each -> each.outcome.completeExceptionally(failed));
    }
  }

  /** After a lost connection the rows may be stored, so nobody may try them again. */
  private static List<Stored> allOrNone(Sql sql, List<NewRow> rows) throws SQLException {
    try {
      return NewRow.insertAll(sql, rows);
    } catch (PSQLException failed) {
      if (failed.getServerErrorMessage() == null || Failure.of(failed) == Failure.AWAY) {
        throw failed;
      }
      return List.of();
    }
  }
}
