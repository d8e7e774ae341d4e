package io.askwire.app.database;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Runs units of work, and repeats those that another transaction got in the way of. */
@Singleton
public class Database {
  /** With the pool's lock timeout of 250 ms, a request waits 5 seconds for a lock. */
  private static final int ATTEMPTS = 20;

  /** Work on a connection in auto-commit mode. */
  public interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private final Migrations migrations;
  private final DataSource pool;

  Database(Migrations migrations, DataSource pool) {
    this.migrations = migrations;
    this.pool = pool;
  }

  /** Runs work on entities. */
  public <T> T inTransaction(Callable<T> work) {
    return repeating(() -> QuarkusTransaction.requiringNew().call(work));
  }

  /** Runs plain SQL, which spares a lone statement the round trip of a commit. */
  public <T> T withConnection(Work<T> work) {
    return repeating(
        () -> {
          try (Connection connection = pool.getConnection()) {
            return work.on(connection);
          } catch (SQLException failed) {
            throw new PersistenceException(failed);
          }
        });
  }

  private <T> T repeating(Supplier<T> work) {
    if (!migrations.applied()) {
      throw new PersistenceException(
          new SQLException("It has not been reached since the start.", "08001"));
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
