package io.askwire.app.dump;

import io.askwire.app.database.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** How batches reach the database: on connections set up for them, as one array for each column. */
final class Batches {
  /** The tables grow much faster than their statistics, so plans must not rely on those. */
  private static final String SETTINGS =
      """
      set enable_seqscan = off; set enable_hashjoin = off; set enable_mergejoin = off; set jit = off;
      set work_mem = '64MB'; set gin_pending_list_limit = '16MB'
      """;

  private Batches() {}

  static Sql connect(DataSource database) throws SQLException {
    Sql session = new Sql(database.getConnection());
    session.change(SETTINGS);
    return session;
  }

  static <T> @Nullable String[] column(List<T> rows, Function<T, @Nullable Object> value) {
    return rows.stream()
        .map(value)
        .map(each -> each == null ? null : each.toString())
        .toArray(String[]::new);
  }
}
