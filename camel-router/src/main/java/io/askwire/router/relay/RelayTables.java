package io.askwire.router.relay;

import io.askwire.router.capture.Source;
import io.askwire.router.support.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** The relay's source: whichever tables match, now or later, and can be published without harm. */
final class RelayTables implements Source {
  static final String SCHEMA = "askwire_relay";

  private final String relay;
  private final String job;
  private final TablePatterns patterns;
  private final Notes notes;

  RelayTables(String relay, String job, TablePatterns patterns, Notes notes) {
    this.relay = relay;
    this.job = job;
    this.patterns = patterns;
    this.notes = notes;
  }

  /** The names of the database's relays. */
  static List<String> relays(Handle session) {
    return Sql.holds(session, "to_regclass('askwire_relay.relay') IS NOT NULL")
        ? session
            .select("SELECT name FROM askwire_relay.relay ORDER BY 1")
            .mapTo(String.class)
            .list()
        : List.of();
  }

  @Override
  public String ledgerSchema() {
    return SCHEMA;
  }

  @Override
  public boolean handsOnExistingRows() {
    return true;
  }

  @Override
  public List<String> awaitedTables(Handle session) {
    return List.of();
  }

  @Override
  public Map<String, String> publish(Handle session, String publication, boolean afresh) {
    session.useTransaction(
        ledger -> {
          ledger.execute(
              "LOCK askwire_relay.relay IN SHARE ROW EXCLUSIVE MODE"); // Relays may start together.
          ledger.execute(
              """
              INSERT INTO askwire_relay.relay (name, job, publication, named, patterns) VALUES (?, ?, ?, ?, ?)
              ON CONFLICT (name) DO UPDATE
              SET job = excluded.job, publication = excluded.publication, named = excluded.named, patterns = excluded.patterns
              """,
              relay,
              job,
              publication,
              TablePatterns.regex(patterns.named()),
              TablePatterns.regex(patterns.patterns()));
          if (afresh && !isPublishing(ledger, publication)) {
            ledger.execute(
                "CREATE PUBLICATION " + publication + " FOR TABLE askwire_relay.heartbeat");
          }
          followNewTablesIfAllowed(ledger);
          reconcile(ledger, true);
          if (afresh) {
            ledger.execute("DELETE FROM askwire_relay.joined_late WHERE relay = ?", relay);
          }
        });
    notes.aboutTables(new TableFindings(session, patterns).describe(relay));
    return Map.of(
        "table.exclude.list",
        SCHEMA + "\\..*",
        "snapshot.include.collection.list",
        snapshotPattern(session));
  }

  /**
   * Without the event trigger, this takes a table that has lost its key out of the publication.
   * With it, this adds a table whose transaction was already open when the relay first started.
   */
  @Override
  public Optional<String> findGap(Handle session, String publication) {
    reconcile(
        session,
        Sql.holds(
            session, "EXISTS (SELECT FROM pg_event_trigger WHERE evtname = 'askwire_relay')"));
    notes.aboutTables(new TableFindings(session, patterns).describe(relay));
    return isPublishing(session, publication)
        ? Optional.empty()
        : Optional.of("has lost its publication");
  }

  @Override
  public String remedy() {
    return "To start again with a snapshot, stop this relay and run askwire relay --remove --name "
        + relay;
  }

  private void reconcile(Handle session, boolean adding) {
    session
        .select("SELECT askwire_relay.reconcile(?, ?)::text", relay, adding)
        .mapTo(String.class)
        .list();
  }

  private static void followNewTablesIfAllowed(Handle ledger) {
    ledger.execute(
        """
        DO $$ BEGIN
          CREATE EVENT TRIGGER askwire_relay ON ddl_command_end
          WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE', 'CREATE SCHEMA', 'ALTER SCHEMA', 'DROP INDEX',
            'DROP TYPE', 'DROP DOMAIN', 'DROP COLLATION', 'DROP EXTENSION', 'DROP SCHEMA', 'DROP OWNED')
          EXECUTE FUNCTION askwire_relay.after_ddl();
          -- Also under session_replication_role = replica, which bulk loaders set.
          ALTER EVENT TRIGGER askwire_relay ENABLE ALWAYS;
        EXCEPTION WHEN duplicate_object OR insufficient_privilege THEN NULL;
        END $$
        """);
  }

  private static boolean isPublishing(Handle session, String publication) {
    return Sql.holds(session, "EXISTS (SELECT FROM pg_publication WHERE pubname = ?)", publication);
  }

  /**
   * The published tables, and any that is made between now and the snapshot and matches a pattern.
   */
  private String snapshotPattern(Handle session) {
    String published =
        names(session, "SELECT name FROM askwire_relay.wanted(?) WHERE published", relay);
    String existing =
        names(
            session,
            "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname !~ ?",
            "^(pg_|information_schema$)");
    // Debezium also tries each name in quotes, which must not pass for a new table's.
    return "(?-i:%s)|(?!\"|askwire_app\\.|(?-i:%s)$)%s"
        .formatted(published, existing, TablePatterns.regex(patterns.patterns()));
  }

  private static String names(Handle session, String sql, String argument) {
    return session
        .select(sql, argument)
        .mapTo(String.class)
        .map(TablePatterns::literal)
        .collect(Collectors.joining("|"));
  }
}
