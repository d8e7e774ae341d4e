package io.askwire.router.relay;

import io.askwire.router.capture.CheckpointTable;
import io.askwire.router.support.StartupFault;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Refuses a command line that would run and do the wrong thing. Changes nothing in the database.
 */
record StartChecks(Handle session, String relay, RelayOptions options, Notes notes) {
  void run() {
    options.excludedColumns().forEach(this::requirePartitionsCovered);
    if (RelayTables.relays(session).contains(relay)) {
      refuseAnotherRelaysName();
      options.excludedColumns().stream()
          .filter(this::isMisspelt)
          .forEach(
              column -> notes.aboutRows("There is no column " + column.given() + " to exclude"));
    } else {
      // Only at the first start: a table or column that is dropped later must not stop a restart.
      requireNamedTables();
      options.excludedColumns().forEach(this::requireColumn);
    }
  }

  /** A misspelt name would give a relay that sends nothing. */
  private void requireNamedTables() {
    List<String> missing = new TableFindings(session, options.tables()).missing();
    if (!missing.isEmpty()) {
      throw new StartupFault(
          "there is no table %1$s; for one that is yet to be made, use a pattern such as %1$s*"
              .formatted(missing.get(0)));
    }
  }

  /** Rows are sent under their partition's name, which an entry for the parent would miss. */
  private void requirePartitionsCovered(ExcludedColumn column) {
    session
        .createQuery(
            """
            SELECT name FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace,
              concat(nspname, '.', relname) name
            WHERE relkind = 'p' AND name || '.' || attname ~* :column AND (:namesTable OR EXISTS (
              SELECT FROM pg_partition_tree(c.oid) JOIN pg_class part ON part.oid = relid
                JOIN pg_namespace home ON home.oid = part.relnamespace
              WHERE isleaf AND concat(home.nspname, '.', part.relname) !~* :table))
            """)
        .bind("column", TablePatterns.regex(List.of(column.glob())))
        .bind("table", TablePatterns.regex(List.of(column.tableGlob())))
        .bind("namesTable", !column.tableGlob().endsWith("*"))
        .mapTo(String.class)
        .findFirst()
        .ifPresent(
            table -> {
              throw new StartupFault(
                  "%s is sent as its partitions, which --exclude-columns %s would miss; name the column alone, or use a pattern that covers them"
                      .formatted(table, column.given()));
            });
  }

  /** A misspelt name would send the very column that was to be kept back. */
  private boolean isMisspelt(ExcludedColumn column) {
    return !column.given().contains("*")
        && session
            .createQuery(
                """
                    SELECT NOT coalesce(bool_or(name || '.' || attname ~* :column), false)
                      AND (NOT :tablesMayCome OR :namesTable AND count(*) > 0)
                    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace,
                      concat(nspname, '.', relname) name
                    WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)' AND name ~* :table
                    """)
            .bind("column", TablePatterns.regex(List.of(column.glob())))
            .bind("table", TablePatterns.regex(List.of(column.tableGlob())))
            .bind("namesTable", column.given().contains("."))
            .bind("tablesMayCome", !options.tables().patterns().isEmpty())
            .mapTo(boolean.class)
            .one();
  }

  private void requireColumn(ExcludedColumn column) {
    if (isMisspelt(column)) {
      throw new StartupFault(
          "there is no column %1$s to exclude; for one that is yet to be made, use a pattern such as %1$s*"
              .formatted(column.given()));
    }
  }

  /**
   * Two different relays may come by one default name. The second would stand by, and then take the
   * first one's changes to its own sink.
   */
  private void refuseAnotherRelaysName() {
    boolean differs =
        !options.hasOwnName()
            && session
                .select(
                    "SELECT job <> ? FROM askwire_relay.relay WHERE name = ?", options.job(), relay)
                .mapTo(boolean.class)
                .one();
    if (differs
        && !new CheckpointTable(session, RelayTables.SCHEMA, Relay.captureName(relay))
            .tryToLead()) {
      throw new StartupFault(
          "the relay %s is running with other tables or another sink; give this one a --name"
              .formatted(relay));
    }
  }
}
