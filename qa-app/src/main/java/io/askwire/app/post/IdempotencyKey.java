package io.askwire.app.post;

import io.askwire.app.database.Sql;
import io.askwire.app.http.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A client's name for one POST, which makes repeats of it store nothing for 24 hours. */
public record IdempotencyKey(String value) {
  public static final String HEADER = "Idempotency-Key";
  public static final String DESCRIPTION =
      "For 24 hours, a repeat under this key returns the first result";

  static final String EXPIRED = "created_at < now() - interval '24 hours'";

  private static final Pattern WELL_FORMED = Pattern.compile("[ -~]{1,255}");
  private static final String LOCK = "select pg_advisory_xact_lock(hashtextextended(?, 0))";
  private static final String RECALL =
      "select post_id, created_at, fingerprint from askwire_app.idempotency_key where key = ? and not "
          + EXPIRED;
  private static final String REMEMBER =
      """
      insert into askwire_app.idempotency_key (key, fingerprint, post_id, created_at)
      values (?, ?, ?, ?)
      on conflict (key) do update set (fingerprint, post_id, created_at)
        = (excluded.fingerprint, excluded.post_id, excluded.created_at)
      """;

  public IdempotencyKey {
    if (!isWellFormed(value)) {
      throw Refusal.invalid(HEADER, "must be 1 to 255 printable ASCII characters");
    }
  }

  public static boolean isWellFormed(String value) {
    return WELL_FORMED.matcher(value).matches();
  }

  /** Commits the post and the key together. Concurrent repeats queue on the key's lock. */
  Stored insertOnce(Sql sql, NewRow row) throws SQLException {
    return sql.inTransaction(transaction -> recallOrInsert(transaction, row));
  }

  private Stored recallOrInsert(Sql sql, NewRow row) throws SQLException {
    byte[] fingerprint = row.fingerprint();
    sql.change(LOCK, value);
    List<Stored> earlier = sql.rows(found -> recalled(found, fingerprint), RECALL, value);
    if (!earlier.isEmpty()) {
      return earlier.get(0);
    }
    Stored stored = row.insert(sql);
    sql.change(
        REMEMBER, value, fingerprint, stored.id(), stored.createdAt().atOffset(ZoneOffset.UTC));
    return stored;
  }

  private static Stored recalled(ResultSet earlier, byte[] fingerprint) throws SQLException {
    if (!Arrays.equals(fingerprint, earlier.getBytes("fingerprint"))) {
      throw Refusal.conflicting(
          HEADER, "was used for a different request: give each post a key of its own");
    }
    return Stored.from(earlier);
  }
}
