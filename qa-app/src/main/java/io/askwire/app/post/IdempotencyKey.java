package io.askwire.app.post;

import io.askwire.app.http.Refusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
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
    if (!WELL_FORMED.matcher(value).matches()) {
      throw Refusal.invalid(HEADER, "must be 1 to 255 printable ASCII characters");
    }
  }

  /** Commits the post and the key together. Concurrent repeats queue on the key's lock. */
  Stored insertOnce(Connection connection, NewRow row) throws SQLException {
    connection.setAutoCommit(false);
    try {
      Sql.run(connection, LOCK, value);
      Stored stored = recallOrInsert(connection, row);
      connection.commit();
      return stored;
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
  }

  private Stored recallOrInsert(Connection connection, NewRow row) throws SQLException {
    byte[] fingerprint = row.fingerprint();
    try (PreparedStatement recall = Sql.prepare(connection, RECALL, value);
        ResultSet earlier = recall.executeQuery()) {
      if (earlier.next()) {
        if (!Arrays.equals(fingerprint, earlier.getBytes("fingerprint"))) {
          throw Refusal.conflicting(
              HEADER, "was used for a different request: give each post a key of its own");
        }
        return Stored.from(earlier);
      }
    }
    Stored stored = row.insert(connection);
    Sql.run(
        connection,
        REMEMBER,
        value,
        fingerprint,
        stored.id(),
        stored.createdAt().atOffset(ZoneOffset.UTC));
    return stored;
  }
}
