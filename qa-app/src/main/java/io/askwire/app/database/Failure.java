package io.askwire.app.database;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a database error means for the caller, by its SQLSTATE. */
public enum Failure {
  /** The server is unreachable, stopping, starting, out of resources, too slow or read-only. */
  AWAY,
  /** The server does not know the user, the password or the database. */
  LOGIN_REFUSED,
  /** Another transaction was in the way, and ours was rolled back. */
  CONTENDED,
  /** A foreign key points at no row. */
  PARENT_MISSING,
  /** A key is in use already. */
  DUPLICATE,
  OTHER;

  public static Failure of(Throwable thrown) {
    return sqlCause(thrown).map(cause -> ofState(cause.getSQLState())).orElse(OTHER);
  }

  /** The words of the driver or the server, without those of the layers above. */
  public static String reason(Throwable thrown) {
    Throwable cause = sqlCause(thrown).map(Throwable.class::cast).orElse(thrown);
    return String.valueOf(cause.getMessage());
  }

  private static Optional<SQLException> sqlCause(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .filter(SQLException.class::isInstance)
        .map(SQLException.class::cast)
        .findFirst();
  }

  private static Failure ofState(@Nullable String state) {
    if (state == null) {
      return AWAY; // Only the pool gives none: it found no connection in time, or closed one.
    }
    return switch (state) {
      case "28000", "28P01", "3D000", "08004" -> LOGIN_REFUSED;
      case "55P03", "40001", "40P01" -> CONTENDED;
      case "23503" -> PARENT_MISSING;
      case "23505" -> DUPLICATE;
      case "25006", "55000" -> AWAY;
      default -> state.matches("(08|53|57|58)...") ? AWAY : OTHER;
    };
  }
}
