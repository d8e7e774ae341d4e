package io.askwire.app.post;

import io.askwire.app.database.Database;
import io.askwire.app.database.Sql;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/** The write path: without an idempotency key, a post costs one statement and one round trip. */
@Singleton
public class Inserts {
  private static final int ATTEMPTS = 20;

  private final Database database;

  Inserts(Database database) {
    this.database = database;
  }

  public Stored store(NewRow row, @Nullable String keyHeader) {
    IdempotencyKey key = keyHeader == null ? null : new IdempotencyKey(keyHeader);
    return database.withConnection(sql -> storeUnderFreeId(sql, row, key));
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
