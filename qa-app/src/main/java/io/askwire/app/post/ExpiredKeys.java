package io.askwire.app.post;

import io.askwire.app.database.Database;
import io.askwire.app.database.Failure;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Deletes expired idempotency keys. They are ignored in any case, so this only frees space. */
@Singleton
public class ExpiredKeys {
  private static final Logger LOG = Logger.getLogger(ExpiredKeys.class);
  private static final Duration INTERVAL = Duration.ofMinutes(1);
  private static final int BATCH = 10_000;
  private static final String PURGE =
      """
      delete from askwire_app.idempotency_key where key = any (array(
        select key from askwire_app.idempotency_key where %s limit %s for update skip locked))
      """
          .formatted(IdempotencyKey.EXPIRED, BATCH);

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Database database;

  ExpiredKeys(Database database) {
    this.database = database;
  }

  public void keepPurging() {
    var unused =
        timer.scheduleWithFixedDelay(this::purge, 0, INTERVAL.toSeconds(), TimeUnit.SECONDS);
  }

  @PreDestroy
  void stop() {
    timer.shutdownNow();
  }

  private void purge() {
    try {
      int deleted;
      do {
        deleted = database.withConnection(ExpiredKeys::deleteBatch);
      } while (deleted == BATCH);
    } catch (RuntimeException failed) {
      LOG.warnf("Expired idempotency keys stay for another minute: %s", Failure.reason(failed));
    }
  }

  private static int deleteBatch(Connection connection) throws SQLException {
    try (Statement purge = connection.createStatement()) {
      return purge.executeUpdate(PURGE);
    }
  }
}
