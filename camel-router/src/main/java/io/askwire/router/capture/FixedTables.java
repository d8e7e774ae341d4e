package io.askwire.router.capture;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The router's source: the tables in the route's {@code tableIncludeList}, which qa-app creates.
 */
public record FixedTables(List<String> tables) implements Source {
  public static FixedTables of(CaptureOptions options) {
    return new FixedTables(
        Splitter.on(',').trimResults().splitToList(options.getTableIncludeList()));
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

  @Override
  public Map<String, String> publish(Handle session, String publication, boolean afresh) {
    if (afresh && findGap(session, publication).isPresent()) {
      session.execute("DROP PUBLICATION IF EXISTS " + publication);
      session.execute(
          "CREATE PUBLICATION " + publication + " FOR TABLE " + String.join(", ", published()));
    }
    return Map.of();
  }

  @Override
  public Optional<String> findGap(Handle session, String publication) {
    return session
        .createQuery(
            """
            SELECT unnest(:tables)
            EXCEPT SELECT schemaname || '.' || tablename FROM pg_publication_tables WHERE pubname = :name
            """)
        .bindArray("tables", String.class, published())
        .bind("name", publication)
        .mapTo(String.class)
        .findFirst()
        .map(table -> "no longer publishes " + table);
  }

  @Override
  public String remedy() {
    return "To go on from the tables as they are now, run DELETE FROM router.checkpoint";
  }

  private List<String> published() {
    return Stream.concat(tables.stream(), Stream.of("router.heartbeat")).toList();
  }
}
