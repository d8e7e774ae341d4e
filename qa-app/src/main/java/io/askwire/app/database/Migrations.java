package io.askwire.app.database;

import io.askwire.app.settings.CannotStart;
import io.askwire.app.settings.DatabaseLogin;
import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jboss.logging.Logger;

/** Creates and upgrades the tables, waiting for a database that is not up yet. */
@Singleton
public class Migrations {
  private static final Logger LOG = Logger.getLogger(Migrations.class);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final Flyway flyway;
  private final DatabaseLogin login;

  Migrations(Flyway flyway, Settings settings) {
    this.flyway = flyway;
    this.login = settings.database();
  }

  public void applyWhenReachable() throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        flyway.migrate();
        return;
      } catch (FlywayException failed) {
        refuseUnlessAway(failed);
        if (attempt == 1) {
          LOG.warnf(
              "Waiting for the database at ASKWIRE_DB_URL=%s: %s", login, Failure.reason(failed));
        }
        Thread.sleep(PAUSE.toMillis());
      }
    }
  }

  private void refuseUnlessAway(FlywayException failed) {
    Failure failure = Failure.of(failed);
    if (failure == Failure.LOGIN_REFUSED) {
      throw new CannotStart(
          "PostgreSQL refused the login (%s): check ASKWIRE_DB_URL, ASKWIRE_DB_USER and ASKWIRE_DB_PASSWORD."
              .formatted(Failure.reason(failed)));
    }
    if (failure != Failure.AWAY) {
      throw new CannotStart(
          "Cannot set up the tables in %s (%s): mend that, or point ASKWIRE_DB_URL at another database."
              .formatted(login, Failure.reason(failed)));
    }
  }
}
