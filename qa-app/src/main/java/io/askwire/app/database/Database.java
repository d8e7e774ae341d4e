package io.askwire.app.database;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs units of work, and repeats those that another transaction got in the way of. */
@Singleton
public class Database {
  /** With the pool's lock timeout of 250 ms, a request waits 5 seconds for a lock. */
  private static final int ATTEMPTS = 20;

  private final Opening opening;
  private final DataSource pool;

  Database(Opening opening, DataSource pool) {
    this.opening = opening;
    this.pool = pool;
  }

  /** Runs work on entities. */
  public <T> T inTransaction(Callable<T> work) {
    return repeating(() -> QuarkusTransaction.requiringNew().call(work));
  }

  /** Runs plain SQL, which spares a lone statement the round trip of a commit. */
  public <T> T withConnection(Sql.Work<T> work) {
    return repeating(
        () -> {
          try (Sql sql = new Sql(pool.getConnection())) {
            return work.on(sql);
          } catch (SQLException failed) {
            throw new PersistenceException(failed);
          }
        });
  }

  /**
   * Holds the planner to indexes. Where it expects few rows, or to fill a limit early, it may
   * otherwise read a whole table.
   */
  public <T> T avoidingScans(Sql.Work<T> work) {
    return withConnection(
        sql ->
            sql.inTransaction(
                transaction -> {
                  transaction.change("set local enable_seqscan = off");
                  return work.on(transaction);
                }));
  }

  public int change(String statement, @Nullable Object... values) {
    return withConnection(sql -> sql.change(statement, values));
  }

  public <T> List<T> rows(Sql.Row<T> row, String query, @Nullable Object... values) {
    return withConnection(sql -> sql.rows(row, query, values));
  }

  public List<Long> numbers(String query, @Nullable Object... values) {
    return withConnection(sql -> sql.numbers(query, values));
  }

  /** A key that qa-app's instances and the router share. */
  public String secret(String name) {
    return withConnection(
            sql -> sql.strings("select value from askwire_app.secret where name = ?", name))
        .get(0);
  }

  private <T> T repeating(Supplier<T> work) {
    if (!opening.isOpen()) {
      throw new PersistenceException(new SQLException("Askwire is still starting.", "08001"));
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return work.get();
      } catch (RuntimeException failed) {
        if (Failure.of(failed) != Failure.CONTENDED || attempt == ATTEMPTS) {
          throw failed;
        }
      }
    }
  }
}
