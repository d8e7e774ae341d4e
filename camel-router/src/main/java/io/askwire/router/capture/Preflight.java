package io.askwire.router.capture;

import io.askwire.router.capture.CaptureStatus.State;
import io.askwire.router.support.Database;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Waits for a database that is away, and refuses one that capture could never use. */
public final class Preflight {
  private static final Duration RETRY_EVERY = Duration.ofMillis(500);

  /** SQLSTATE classes: no connection, too many connections, starting up or shutting down. */
  private static final Pattern PASSING = Pattern.compile("08(?!004)...|53...|57...");

  private Preflight() {}

  public static void await(Database database, CaptureStatus status) throws InterruptedException {
    while (true) {
      try (Handle session = database.open()) {
        check(session);
        return;
      } catch (JdbiException e) {
        if (e.getCause() instanceof SQLException sql
            && !PASSING.matcher("" + sql.getSQLState()).matches()) {
          throw new StartupFault(
              "the database refuses the router ("
                  + Text.cause(e)
                  + "): check ASKWIRE_DB_URL, _USER and _PASSWORD");
        }
        status.set(State.WAITING, "waiting for the database: " + Text.cause(e));
        Thread.sleep(RETRY_EVERY.toMillis());
      }
    }
  }

  private static void check(Handle session) {
    String walLevel = session.select("SHOW wal_level").mapTo(String.class).one();
    if (!walLevel.equals("logical")) {
      throw new StartupFault(
          "the database's wal_level is "
              + walLevel
              + ": run ALTER SYSTEM SET wal_level = logical, and restart PostgreSQL");
    }
  }
}
