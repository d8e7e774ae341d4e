package io.askwire.router.delivery;

import io.askwire.router.outbox.OutboxWriter;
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
public final class Arrivals implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Arrivals.class);
  private static final Duration WAIT_STEP = Duration.ofSeconds(1);

  private final Database database;
  private final Consumer<String> wakeChannel;
  private final StopSignal stop = new StopSignal();

  public Arrivals(Database database, Consumer<String> wakeChannel) {
    this.database = database;
    this.wakeChannel = wakeChannel;
  }

  public void start() {
    var thread = new Thread(this::run, "arrivals");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    stop.raise();
  }

  private void run() {
    do {
      try (Handle session = database.open()) {
        session.execute("LISTEN " + OutboxWriter.ANNOUNCEMENTS);
        listen(session.getConnection().unwrap(PGConnection.class));
      } catch (JdbiException | SQLException e) {
        log.debug("Until the database is back, channels look for messages each second", e);
      }
    } while (stop.pause(WAIT_STEP));
  }

  private void listen(PGConnection connection) throws SQLException {
    while (!stop.isRaised()) {
      for (PGNotification heard : connection.getNotifications((int) WAIT_STEP.toMillis())) {
        wakeChannel.accept(heard.getParameter());
      }
    }
  }
}
