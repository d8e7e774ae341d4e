package io.askwire.router.delivery;

import io.askwire.router.outbox.OutboxWriter;
import io.askwire.router.support.Chore;
import io.askwire.router.support.Database;
import io.askwire.router.support.StopSignal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wakes this router's channels when another router has stored messages for them. */
public record Arrivals(Database database, Consumer<String> wakeChannel) {
  private static final Logger log = LoggerFactory.getLogger(Arrivals.class);
  private static final Duration WAIT_STEP = Duration.ofSeconds(1);

  public Chore start() {
    return Chore.start("arrivals", WAIT_STEP, this::run);
  }

  private void run(StopSignal stop) {
    try (Handle session = database.open()) {
      session.execute("LISTEN " + OutboxWriter.ANNOUNCEMENTS);
      listen(session.getConnection().unwrap(PGConnection.class), stop);
    } catch (JdbiException | SQLException e) {
      log.debug("Until the database is back, channels look for messages each second", e);
    }
  }

  private void listen(PGConnection connection, StopSignal stop) throws SQLException {
    while (!stop.isRaised()) {
      for (PGNotification heard : connection.getNotifications((int) WAIT_STEP.toMillis())) {
        wakeChannel.accept(heard.getParameter());
      }
    }
  }
}
