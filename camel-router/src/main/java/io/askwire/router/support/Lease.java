package io.askwire.router.support;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A session whose locks last only while its process shows signs of life. PostgreSQL frees the locks
 * of a process that dies, but one that is frozen keeps its connection.
 *
 * <p>The server's own idle timeouts will not do: they miss a client that froze in mid-statement.
 */
public final class Lease {
  /** Ends a leased session's {@code application_name}. */
  private static final String MARK = " lease";

  private static final Logger log = LoggerFactory.getLogger(Lease.class);
  private static final Duration RENEW_EVERY = Duration.ofSeconds(2);
  private static final Duration LAPSES_AFTER = Duration.ofSeconds(15);

  private Lease() {}

  /** Ends this role's leased sessions that have gone silent, and with them their transactions. */
  public static void endLapsed(Handle session) {
    session
        .select(
            """
            SELECT pid, pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE datname = current_database() AND usename = session_user AND application_name LIKE ?
              AND wait_event_type = 'Client' AND state_change < now() - ? * interval '1 second'
            """,
            "askwire-%" + MARK,
            LAPSES_AFTER.toSeconds())
        .mapTo(int.class)
        .forEach(pid -> log.warn("Ended session {}, whose process has stopped answering", pid));
  }

  /** Renews on a thread of its own, since the session's owner may rightly wait for other things. */
  static Handle take(Handle session, String applicationName) {
    session.execute("SELECT set_config('application_name', ?, false)", applicationName + MARK);
    Connection connection = session.getConnection();
    var thread = new Thread(() -> renew(connection), "lease");
    thread.setDaemon(true);
    thread.start();
    return session;
  }

  private static void renew(Connection connection) {
    try {
      while (connection.isValid(0)) {
        Thread.sleep(RENEW_EVERY.toMillis());
      }
    } catch (SQLException | InterruptedException e) {
      log.debug("A lease is no longer renewed", e);
    }
  }
}
