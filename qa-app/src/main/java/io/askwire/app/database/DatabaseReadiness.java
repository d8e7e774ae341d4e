package io.askwire.app.database;

import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Ready means that the tables exist and the database answers. It asks on a connection of its own,
 * so it never waits for the pool.
 */
@Readiness
@Singleton
class DatabaseReadiness implements HealthCheck {
  private static final int TIMEOUT_SECONDS = 2;

  private final Opening opening;
  private final PGSimpleDataSource source;
  private final Lock asking = new ReentrantLock();
  private @Nullable Connection connection;
  private volatile boolean answered;

  DatabaseReadiness(Opening opening, Settings settings) {
    this.opening = opening;
    source = settings.database().unpooled();
    source.setLoginTimeout(TIMEOUT_SECONDS);
    source.setApplicationName("askwire-app");
  }

  @Override
  public HealthCheckResponse call() {
    // Whoever comes while the database is being asked gets its last answer.
    if (opening.isOpen() && asking.tryLock()) {
      try {
        answered = answers();
      } finally {
        asking.unlock();
      }
    }
    return HealthCheckResponse.named("database").status(answered).build();
  }

  private boolean answers() {
    try {
      if (connection != null && !connection.isValid(TIMEOUT_SECONDS)) {
        connection.close();
      }
      if (connection == null || connection.isClosed()) {
        connection = source.getConnection();
      }
      return true;
    } catch (SQLException away) {
      return false;
    }
  }
}
