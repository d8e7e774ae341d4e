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
