package io.askwire.router.capture;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Which tables a capture reads, and what their existing rows mean to it. The router and the relay
 * differ here.
 */
public interface Source {
  /** Holds the tables {@code checkpoint} and {@code heartbeat}. */
  String ledgerSchema();

  /**
   * If true, the stream is live from the snapshot on. If false, it is live only from when capture
   * is first ready.
   */
  boolean handsOnExistingRows();

  /** The tables without which capture cannot start, and that are not there yet. */
  List<String> awaitedTables(Handle session);

  /**
   * Makes the publication hold the tables and the heartbeat.
   *
   * @param afresh true if a snapshot follows
   * @return connector settings that depend on the tables
   */
  Map<String, String> publish(Handle session, String publication, boolean afresh);

  /** Called every few seconds. Says how the publication has come to miss changes, if it has. */
  Optional<String> findGap(Handle session, String publication);

  /** How missed changes are made good, if they can be. */
  default Optional<Recovery> recovery() {
    return Optional.empty();
  }

  /** What an operator can do once changes may have been missed. */
  String remedy();
}
