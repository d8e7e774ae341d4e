package io.askwire.router.capture;

import static java.util.Objects.requireNonNull;

import io.debezium.connector.base.DefaultQueueProvider;
import io.debezium.pipeline.DataChangeEvent;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Debezium's queue, which also says when it is worth polling. A poll that finds no full batch ends
 * in a millisecond of spinning, so frequent polls would keep an idle router busy.
 */
public final class AnnouncingQueue extends DefaultQueueProvider<DataChangeEvent> {
  static final String NAME = "announcing";

  /** Debezium makes the queue, so its reader finds it here, by the slot's name. */
  private static final Map<Object, AnnouncingQueue> BY_SLOT = new ConcurrentHashMap<>();

  private volatile boolean hasNews;
  private long lastCommit = -1;

  static AnnouncingQueue claim(Map<String, String> configuration) {
    return requireNonNull(BY_SLOT.remove(configuration.get("slot.name")));
  }

  boolean hasNews() {
    return hasNews;
  }

  /** Returns when a row or the end of a commit is queued, or after that long. */
  synchronized void awaitNews(Duration longest) throws InterruptedException {
    if (!hasNews) {
      TimeUnit.NANOSECONDS.timedWait(this, longest.toNanos());
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void configure(Map<String, ?> configuration) {
    super.configure(configuration);
    BY_SLOT.put(configuration.get("slot.name"), this);
  }

  @Override
  public void enqueue(DataChangeEvent event) throws InterruptedException {
    super.enqueue(event);
    if (!hasNews && isNews(event.getRecord())) {
      announce();
    }
  }

  @Override
  public DataChangeEvent poll() throws InterruptedException {
    DataChangeEvent event = super.poll();
    if (size() == 0) {
      hasNews = false;
    }
    return event;
  }

  private boolean isNews(SourceRecord record) {
    long earlier = lastCommit;
    lastCommit = Connector.lastCommit(record);
    return lastCommit != earlier || Connector.isRow(record);
  }

  private synchronized void announce() {
    hasNews = true;
    notifyAll();
  }
}
