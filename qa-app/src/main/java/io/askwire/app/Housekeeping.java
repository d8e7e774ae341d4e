package io.askwire.app;

import io.askwire.app.database.Failure;
import io.askwire.app.history.DeletedPosts;
import io.askwire.app.post.ExpiredKeys;
import io.askwire.app.tag.TagLedger;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Keeps tables small, once a minute. No reply depends on it, and any instance may do it. */
@Singleton
class Housekeeping {
  private static final Logger LOG = Logger.getLogger(Housekeeping.class);

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ExpiredKeys keys;
  private final TagLedger tags;

  private final DeletedPosts deleted;

  Housekeeping(ExpiredKeys keys, TagLedger tags, DeletedPosts deleted) {
    this.deleted = deleted;
    this.keys = keys;
    this.tags = tags;
  }

  void start() {
    var unused = timer.scheduleWithFixedDelay(this::tidy, 0, 1, TimeUnit.MINUTES);
  }

  @PreDestroy
  void stop() {
    timer.shutdownNow();
  }

  private void tidy() {
    try {
      keys.purge();
      tags.sumUp();
      deleted.forgetExpired();
    } catch (RuntimeException failed) {
      LOG.warnf("Tidying the tables waits for another minute: %s", Failure.reason(failed));
    }
  }
}
