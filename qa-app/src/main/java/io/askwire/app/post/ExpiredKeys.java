package io.askwire.app.post;

import io.askwire.app.database.Database;
import jakarta.inject.Singleton;

/** Deletes expired idempotency keys. They are ignored in any case, so this only frees space. */
@Singleton
public class ExpiredKeys {
  private static final int BATCH = 10_000;
  private static final String PURGE =
      """
      delete from askwire_app.idempotency_key where key = any (array(
        select key from askwire_app.idempotency_key where %s limit %s for update skip locked))
      """
          .formatted(IdempotencyKey.EXPIRED, BATCH);

  private final Database database;

  ExpiredKeys(Database database) {
    this.database = database;
  }

  public void purge() {
    int deleted;
    do {
      deleted = database.change(PURGE);
    } while (deleted == BATCH);
  }
}
