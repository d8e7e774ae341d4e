package io.askwire.router.capture;

import com.google.common.base.Splitter;
import io.askwire.router.support.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.component.debezium.postgres.configuration.PostgresConnectorEmbeddedDebeziumConfiguration;

/**
 * The connector's configuration: defaults that a route may change, and settings that it may not.
 */
public final class CaptureOptions extends PostgresConnectorEmbeddedDebeziumConfiguration {
  CaptureOptions() {
    setPollIntervalMs(25);
    setMaxBatchSize(512); // An edit of the rules waits for the batch to end.

    setMaxQueueSizeInBytes(16 << 20);
    setSnapshotFetchSize(200);
    setTombstonesOnDelete(false);
    setSkippedOperations("none");
    setExtendedHeadersEnabled(false);
  }

  List<String> tables() {
    return Splitter.on(',').trimResults().splitToList(getTableIncludeList());
  }

  Map<String, String> connectorSettings(Database database, Slot slot) {
    Map<String, String> settings = new HashMap<>(createDebeziumConfiguration().asMap());
    settings.putIfAbsent("topic.prefix", getName());
    database
        .connectionProperties()
        .forEach((name, value) -> settings.put(debeziumName((String) name), (String) value));
    settings.put("plugin.name", "pgoutput");
    settings.put("slot.name", slot.name());
    settings.put("publication.name", slot.name());
    settings.put("publication.autocreate.mode", "disabled");
    settings.put("snapshot.mode", "initial");
    settings.put("lsn.flush.mode", "connector");
    settings.put("message.prefix.exclude.list", ".*");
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
