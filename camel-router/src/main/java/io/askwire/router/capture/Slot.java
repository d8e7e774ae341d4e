package io.askwire.router.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import io.askwire.router.support.Database;
import io.askwire.router.support.StartupFault;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A capture's replication slot. Its publication has the same name. */
public record Slot(Handle session, String name) {
  private static final int LONGEST_NAME = 63;

  /** Slot names are shared by a server's databases, so this one carries the database's. */
  public static Slot of(Handle session, String capture) {
    String wanted =
        capture + "_" + session.select("SELECT current_database()").mapTo(String.class).one();
    String name = Ascii.toLowerCase(wanted).replaceAll("[^a-z0-9_]", "_");
    if (!name.equals(wanted) || name.length() > LONGEST_NAME) {
      name =
          Ascii.truncate(name, LONGEST_NAME - 9, "")
              + "_"
              + Hashing.crc32().hashString(wanted, UTF_8);
    }
    return new Slot(session, name);
  }

  /** The log that PostgreSQL keeps for a slot; null if there is no such slot. */
  public @Nullable Long heldBytes() {
    return ask("(pg_current_wal_lsn() - restart_lsn)::bigint", Long.class).orElse(null);
  }

  /** Only a new slot gives a snapshot that its stream continues. */
  public void drop() {
    session
        .select(
            "SELECT database FROM pg_replication_slots WHERE slot_name = ? AND database <> current_database()",
            name)
        .mapTo(String.class)
        .findOne()
        .ifPresent(
            other -> {
              throw new StartupFault(
                  "the slot %s belongs to the database %s; if that has no more use for it, run there SELECT pg_drop_replication_slot('%1$s')"
                      .formatted(name, other));
            });
    evictReader();
    var unused = ask("pg_drop_replication_slot(slot_name)::text", String.class);
  }

  /** Ends the connection through which a process that no longer leads still holds the slot. */
  void evictReader() {
    var unused = ask("pg_terminate_backend(active_pid, 5000)", Boolean.class);
  }

  /** Until something is acknowledged, this is where the snapshot ends and the stream begins. */
  Position start() {
    return new Position(ask("(confirmed_flush_lsn - '0/0')::bigint", Long.class).orElseThrow(), 0);
  }

  /**
   * Makes the slot, and begins on the reader a transaction that sees the tables as of its start.
   */
  Position create(Handle replication, Handle reader) {
    String snapshot =
        replication
            .select("CREATE_REPLICATION_SLOT " + name + " LOGICAL pgoutput EXPORT_SNAPSHOT")
            .map((row, context) -> row.getString("snapshot_name"))
            .one();
    reader.begin();
    reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    reader.execute("SET TRANSACTION SNAPSHOT '" + snapshot + "'");
    return start();
  }

  /** Lets a standby of PostgreSQL 17 or later keep a copy of the slot. */
  void allowFailover(Database database) {
    if (ask("to_jsonb(pg_replication_slots) ->> 'failover' = 'false'", Boolean.class)
        .orElse(false)) {
      try (Handle replication = database.openForReplication()) {
        replication.execute("ALTER_REPLICATION_SLOT " + name + " (FAILOVER true)");
      }
    }
  }

  /** What has happened to the slot, if it no longer holds all the changes since the checkpoint. */
  Optional<String> findGapSince(Position checkpoint) {
    String state =
        """
        CASE WHEN wal_status = 'lost' THEN 'was invalidated'
          WHEN confirmed_flush_lsn - '0/0' > %d THEN 'was re-created or moved past the checkpoint'
          ELSE '' END"""
            .formatted(checkpoint.commitLsn());
    return Optional.of(ask(state, String.class).orElse("is gone")).filter(gap -> !gap.isEmpty());
  }

  private <T> Optional<T> ask(String expression, Class<T> type) {
    return session
        .select(
            "SELECT "
                + expression
                + " FROM pg_replication_slots WHERE slot_name = ? AND database = current_database()",
            name)
        .mapTo(type)
        .findOne();
  }
}
