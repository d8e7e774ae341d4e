package io.askwire.app.post;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** What the database gave a new post. */
public record Stored(long id, Instant createdAt) {

  /** Reads the id and the time from the first two columns. */
  static Stored from(ResultSet row) throws SQLException {
    return new Stored(row.getLong(1), row.getObject(2, OffsetDateTime.class).toInstant());
  }
}
