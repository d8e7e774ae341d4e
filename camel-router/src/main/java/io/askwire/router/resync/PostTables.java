package io.askwire.router.resync;

import com.google.common.base.Splitter;
import io.askwire.router.capture.CaptureOptions;
import io.askwire.router.capture.Recovery;
import io.askwire.router.capture.Source;
import io.askwire.router.outbox.PurgedText;
import io.askwire.router.support.Column;
import io.askwire.router.support.Sql;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/**
 * The router's source: the tables in the route's {@code tableIncludeList}, which qa-app creates.
 */
public record PostTables(List<String> tables, Clock clock) implements Source {
  public static PostTables of(CaptureOptions options, Clock clock) {
    return new PostTables(
        Splitter.on(',').trimResults().splitToList(options.getTableIncludeList()), clock);
  }

  @Override
  public String ledgerSchema() {
    return "router";
  }

  @Override
  public boolean handsOnExistingRows() {
    return false;
  }

  @Override
  public List<String> awaitedTables(Handle session) {
    return session
        .createQuery("SELECT name FROM unnest(:tables) name WHERE to_regclass(name) IS NULL")
        .bindArray("tables", String.class, tables)
        .mapTo(String.class)
        .list();
  }

  /**
   * Adds only what is missing, so an administrator can publish tables that the router does not own.
   */
  @Override
  public Map<String, String> publish(Handle session, String publication, boolean afresh) {
    if (afresh) {
      if (!Sql.holds(
          session, "EXISTS (SELECT FROM pg_publication WHERE pubname = ?)", publication)) {
        session.execute("CREATE PUBLICATION " + publication);
      }
      for (String table : unpublished(session, publication)) {
        session.execute("ALTER PUBLICATION " + publication + " ADD TABLE " + table);
      }
      session.execute(
          "ALTER PUBLICATION "
              + publication
              + " SET (publish = 'insert, update, delete, truncate')");
      session.execute(
          """
          INSERT INTO router.publication VALUES (?, router.fingerprint(?))
          ON CONFLICT (name) DO UPDATE SET fingerprint = excluded.fingerprint, unreadable_row = NULL
          """,
          publication,
          publication);
    }
    return Map.of("message.prefix.include.list", Pattern.quote(PurgedText.PREFIX));
  }

  @Override
  public Optional<String> findGap(Handle session, String publication) {
    return unpublished(session, publication).stream()
        .findFirst()
        .map(table -> "has a publication that lacks " + table)
        .or(
            () ->
                session
                    .select(
                        """
                        SELECT CASE WHEN fingerprint <> router.fingerprint(name) THEN 'has a publication that was altered'
                          ELSE 'is stuck at ' || unreadable_row END
                        FROM router.publication WHERE name = ?
                        """,
                        publication)
                    .mapTo(String.class)
                    .findOne());
  }

  @Override
  public Optional<Recovery> recovery() {
    return Optional.of(new PostRecovery(clock));
  }

  @Override
  public String remedy() {
    return "Run askwire resync, which finds them and notifies";
  }

  private List<String> unpublished(Handle session, String publication) {
    return session
        .createQuery(
            """
            SELECT unnest(:tables::text[] || 'router.heartbeat'::text)
            EXCEPT SELECT schemaname || '.' || tablename FROM pg_publication_tables WHERE pubname = :name
            """)
        .bind("tables", Column.text(tables, table -> table))
        .bind("name", publication)
        .mapTo(String.class)
        .list();
  }
}
