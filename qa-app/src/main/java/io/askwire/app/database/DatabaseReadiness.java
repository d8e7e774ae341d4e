package io.askwire.app.database;

import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ready means that the tables exist and the database answers. */
@Readiness
@Singleton
class DatabaseReadiness implements HealthCheck {
  private static final int TIMEOUT_SECONDS = 2;

  private final Opening opening;
  private final DataSource pool;

  DatabaseReadiness(Opening opening, DataSource pool) {
    this.opening = opening;
    this.pool = pool;
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("database").status(opening.isOpen() && answers()).build();
  }

  private boolean answers() {
    try (Connection connection = pool.getConnection()) {
      return connection.isValid(TIMEOUT_SECONDS);
    } catch (SQLException away) {
      return false;
    }
  }
}
