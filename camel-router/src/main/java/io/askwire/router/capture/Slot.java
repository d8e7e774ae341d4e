package io.askwire.router.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The replication slot and the publication through which a capture reads its tables. */
record Slot(Handle session, String name, List<String> tables) {
  private static final int LONGEST_NAME = 63;

  /** Slot names are shared by a server's databases, so this one carries the database's. */
  static Slot of(Handle session, String capture, List<String> tables) {
    String wanted =
        capture + "_" + session.select("SELECT current_database()").mapTo(String.class).one();
    String name = Ascii.toLowerCase(wanted).replaceAll("[^a-z0-9_]", "_");
    if (!name.equals(wanted) || name.length() > LONGEST_NAME) {
      name =
          Ascii.truncate(name, LONGEST_NAME - 9, "")
              + "_"
              + Hashing.crc32().hashString(wanted, UTF_8);
    }
    return new Slot(session, name, tables);
  }

  List<String> missingTables() {
    return session
        .createQuery("SELECT name FROM unnest(:tables) name WHERE to_regclass(name) IS NULL")
        .bindArray("tables", String.class, tables)
        .mapTo(String.class)
        .list();
  }

  /** Ends the connection through which a router that no longer leads still holds the slot. */
  void evictReader() {
    session
        .select(
            """
            SELECT pg_terminate_backend(active_pid, 5000) FROM pg_replication_slots
            WHERE slot_name = ? AND database = current_database() AND active
            """,
            name)
        .mapTo(boolean.class)
        .list();
  }

  /**
   * Publishes the tables and drops the slot: only a new slot gives a snapshot that its stream
   * continues.
   */
  void startAfresh() {
    session
        .select(
            """
            SELECT pg_drop_replication_slot(slot_name)::text FROM pg_replication_slots
            WHERE slot_name = ? AND database = current_database()
            """,
            name)
        .mapTo(String.class)
        .list();
    if (!unpublishedTables().isEmpty()) {
      session.execute("DROP PUBLICATION IF EXISTS " + name);
      session.execute(
          "CREATE PUBLICATION " + name + " FOR TABLE " + String.join(", ", published()));
    }
  }

  /** Refuses to go on when changes since the checkpoint can no longer be read. */
  void requireWholeSince(Position checkpoint) {
    Optional<String> gap =
        session
            .select(
                """
                SELECT CASE
                  WHEN slot_name IS NULL THEN 'is gone'
                  WHEN wal_status = 'lost' THEN 'was invalidated'
                  WHEN confirmed_flush_lsn - '0/0' > ? THEN 'was re-created or moved past the checkpoint'
                END
                FROM (SELECT) one_row
                LEFT JOIN pg_replication_slots ON slot_name = ? AND database = current_database()
                """,
                checkpoint.commitLsn(),
                name)
            .mapTo(String.class)
            .findOne()
            .or(
                () ->
                    unpublishedTables().stream()
                        .findFirst()
                        .map(table -> "no longer publishes " + table));
    if (gap.isPresent()) {
      throw new IllegalStateException(
          "the slot %s %s, so changes may have been missed. To go on from the tables as they are now, run DELETE FROM router.checkpoint"
              .formatted(name, gap.get()));
    }
  }

  private List<String> unpublishedTables() {
    return session
        .createQuery(
            """
            SELECT unnest(:tables)
            EXCEPT SELECT schemaname || '.' || tablename FROM pg_publication_tables WHERE pubname = :name
            """)
        .bindArray("tables", String.class, published())
        .bind("name", name)
        .mapTo(String.class)
        .list();
  }

  private List<String> published() {
    return Stream.concat(tables.stream(), Stream.of(CheckpointTable.HEARTBEAT_TABLE)).toList();
  }
}
