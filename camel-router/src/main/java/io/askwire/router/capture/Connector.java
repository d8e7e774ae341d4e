package io.askwire.router.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.debezium.connector.postgresql.PostgresConnectorTask;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's PostgreSQL connector, driven through Kafka Connect's task API. The ledger is its
 * offset store: it starts at a given commit, and confirms to the slot only what it is told to.
 */
final class Connector implements AutoCloseable {
  private static final String LAST_COMMIT = "lsn_commit";
  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

  private final PostgresConnectorTask task = new PostgresConnectorTask();
  private final AtomicReference<@Nullable Position> stored = new AtomicReference<>();
  private final ExecutorService acknowledger = Executors.newSingleThreadExecutor();
  private final Queue<SourceRecord> polled = new ArrayDeque<>();
  private @Nullable AnnouncingQueue queue;

  /** Starts after the position's commit, or with a snapshot when there is no position. */
  void start(Map<String, String> configuration, @Nullable Position position) {
    stored.set(position);
    task.initialize(new Context(configuration, stored));
    task.start(configuration);
    queue = AnnouncingQueue.claim(configuration);
  }

  /** The next record, without taking it. Null if none comes for a moment. */
  @Nullable SourceRecord awaitNext() throws InterruptedException {
    if (polled.isEmpty()) {
      requireNonNull(queue).awaitNews(LONGEST_WAIT);
      poll();
    }
    return polled.peek();
  }

  /** Takes the next record if there is one already, and it passes the test. */
  @Nullable SourceRecord takeIf(Predicate<SourceRecord> wanted) throws InterruptedException {
    if (polled.isEmpty() && requireNonNull(queue).hasNews()) {
      poll();
    }
    return !polled.isEmpty() && wanted.test(polled.element()) ? polled.remove() : null;
  }

  /**
   * Lets PostgreSQL discard its log up to the position's commit. This connector ignores {@code
   * commitRecord}, and confirms what it finds in the offset store. That waits its turn on the
   * connection, which no row should wait for.
   */
  void acknowledge(Position position) {
    if (!position.equals(stored.getAndSet(position))) {
      acknowledger.execute(task::performCommit);
    }
  }

  @Override
  public void close() {
    acknowledger.shutdownNow();
    task.stop();
  }

  private void poll() throws InterruptedException {
    polled.addAll(requireNonNullElse(task.poll(), List.of()));
  }

  /** The end of the last whole commit before the record; 0 until one has been streamed. */
  static long lastCommit(SourceRecord record) {
    return record.sourceOffset().get(LAST_COMMIT) instanceof Long lsn ? lsn : 0;
  }

  /** The content of what {@code pg_logical_emit_message} wrote. */
  static Optional<String> messageIn(SourceRecord record) {
    return record.value() instanceof Struct value && value.schema().field("message") != null
        ? Optional.of(new String(value.getStruct("message").getBytes("content"), UTF_8))
        : Optional.empty();
  }

  /** False for a message, and for a heartbeat, which only reports the position. */
  static boolean isRow(SourceRecord record) {
    return record.valueSchema() != null && record.valueSchema().field("after") != null;
  }

  static boolean isStreamed(SourceRecord record) {
    return isRow(record)
        ? !"r".equals(((Struct) record.value()).getString("op"))
        : lastCommit(record) > 0;
  }

  private record Context(Map<String, String> configs, AtomicReference<@Nullable Position> stored)
      implements SourceTaskContext, OffsetStorageReader {
    /** Without {@code lsn_proc} the connector skips nothing, so whole transactions are replayed. */
    @Override
    public <T> @Nullable Map<String, Object> offset(Map<String, T> partition) {
      Position position = stored.get();
      return position == null
          ? null
          : Map.of("lsn", position.commitLsn(), LAST_COMMIT, position.commitLsn());
    }

    @Override
    public <T> Map<Map<String, T>, @Nullable Map<String, Object>> offsets(
        Collection<Map<String, T>> partitions) {
      Map<Map<String, T>, @Nullable Map<String, Object>> offsets = new HashMap<>();
      partitions.forEach(partition -> offsets.put(partition, offset(partition)));
      return offsets;
    }

    @Override
    public OffsetStorageReader offsetStorageReader() {
      return this;
    }

    @Override
    public PluginMetrics pluginMetrics() {
      throw new UnsupportedOperationException("the connector runs outside Kafka Connect");
    }
  }
}
