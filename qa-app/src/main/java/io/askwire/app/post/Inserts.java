package io.askwire.app.post;

import io.askwire.app.database.Database;
import io.askwire.app.database.Sql;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/** The write path: without an idempotency key, a post costs one round trip at most. */
@Singleton
public class Inserts {
  private static final int ATTEMPTS = 20;

  /** Up to this many posts at once, each has a statement of its own and waits for nothing. */
  private static final int QUIET = 4;

  private final AtomicInteger underWay = new AtomicInteger();
  private final Database database;
  private final SharedInserts shared;

  Inserts(Database database, SharedInserts shared) {
    this.database = database;
    this.shared = shared;
  }

  public Stored store(NewRow row, @Nullable String keyHeader) {
    IdempotencyKey key = keyHeader == null ? null : new IdempotencyKey(keyHeader);
    boolean busy = underWay.incrementAndGet() > QUIET;
    try {
      Optional<Stored> stored = busy && key == null ? shared.offer(row) : Optional.empty();
      return stored.orElseGet(
          () -> database.withConnection(sql -> storeUnderFreeId(sql, row, key)));
    } finally {
      underWay.decrementAndGet();
    }
  }

  private static Stored storeUnderFreeId(Sql sql, NewRow row, @Nullable IdempotencyKey key)
      throws SQLException {
    TakenIds taken = new TakenIds(row.table());
    for (int attempt = 1; ; attempt++) {
      try {
        return key == null ? row.insert(sql) : key.insertOnce(sql, row);
      } catch (PSQLException failed) {
        if (attempt == ATTEMPTS || !taken.skipIfCauseOf(failed, sql)) {
          throw failed;
        }
      }
    }
  }
}
