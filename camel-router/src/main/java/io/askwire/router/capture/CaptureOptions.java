package io.askwire.router.capture;

import io.askwire.router.support.Database;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.component.debezium.postgres.configuration.PostgresConnectorEmbeddedDebeziumConfiguration;

/**
 * The connector's configuration: defaults that a route may change, and settings that it may not.
 */
public final class CaptureOptions extends PostgresConnectorEmbeddedDebeziumConfiguration {
  /** A batch is made of polls. A small one is full, and so returns at once, whenever rows wait. */
  private static final int POLL_SIZE = 128;

  CaptureOptions() {
    setPollIntervalMs(1); // How long a poll gathers rows, once it has one.
    setMaxBatchSize(512);
    setMaxQueueSizeInBytes(2 << 20); // Rows that wait are what the collector has to copy.
    setSnapshotFetchSize(64); // Rows may be a megabyte each.
    setSkippedOperations("none");
    setExtendedHeadersEnabled(false);
  }

  /** The most rows that commit together. */
  int batchSize() {
    Object given = getAdditionalProperties().getOrDefault("max.batch.size", getMaxBatchSize());
    return Integer.parseInt(given.toString().strip());
  }

  Map<String, String> connectorSettings(Database database, Slot slot, Map<String, String> ofTables)
      throws SQLException {
    Map<String, String> settings = new HashMap<>(createDebeziumConfiguration().asMap());
    // Camel lets the default of a typed option win over these.
    getAdditionalProperties().forEach((name, value) -> settings.put(name, value.toString()));
    settings.putAll(ofTables);
    settings.putIfAbsent("topic.prefix", getName());
    settings.putIfAbsent("statistics.metrics.enabled", "false"); // For JMX, at a cost to every row.
    database
        .login()
        .forServerOf(slot.session())
        .forEach((name, value) -> settings.put(debeziumName((String) name), (String) value));
    settings.putIfAbsent("database.socketFactory", WaitingSockets.class.getName());
    settings.put("max.batch.size", "" + Math.min(batchSize(), POLL_SIZE));
    settings.put("queue.provider.type", AnnouncingQueue.NAME);
    settings.put("plugin.name", "pgoutput");
    settings.put("slot.name", slot.name());
    settings.put("slot.failover", "true"); // Before PostgreSQL 17, this is ignored.
    settings.put("publication.name", slot.name());
    settings.put("publication.autocreate.mode", "disabled");
    settings.put("tombstones.on.delete", "false"); // A sink that wants them makes its own.
    settings.put("lsn.flush.mode", "connector");
    if (!ofTables.containsKey("message.prefix.include.list")) {
      settings.put("message.prefix.exclude.list", ".*");
    }
    // Heartbeat records are how the end of a commit is learnt when no row follows it.
    settings.put("heartbeat.interval.ms", "100");
    // The capture loop does the retrying, from the checkpoint, and reports it.
    settings.put("errors.max.retries", "0");
    settings.put("slot.max.retries", "0");
    settings.put("retriable.restart.connector.wait.ms", "1000");
    return settings;
  }

  private static String debeziumName(String driverName) {
    return switch (driverName) {
      case "PGHOST" -> "database.hostname";
      case "PGPORT" -> "database.port";
      case "PGDBNAME" -> "database.dbname";
      default -> "database." + driverName;
    };
  }
}
