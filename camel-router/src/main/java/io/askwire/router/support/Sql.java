package io.askwire.router.support;

import java.sql.Connection;
import java.sql.SQLException;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;

/** Two ways to run a statement that Jdbi has no one call for. */
public final class Sql {
  private Sql() {}

  /** Whether an SQL condition is true. */
  public static boolean holds(Handle session, String condition, Object... arguments) {
    return session.select("SELECT " + condition, arguments).mapTo(boolean.class).one();
  }

  /** Runs a statement whose time grows with the tables, on a session that has a timeout. */
  public static void takingLong(Handle session, String sql) {
    try {
      Connection connection = session.getConnection();
      int usual = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, 0);
      session.execute(sql);
      connection.setNetworkTimeout(Runnable::run, usual);
    } catch (SQLException e) {
      throw new ConnectionException(e);
    }
  }
}
