package io.askwire.router.outbox;

import io.askwire.router.support.Json;
import io.askwire.router.support.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Writes a batch's notifications in sets, in the batch's transaction. */
public final class OutboxWriter {
  private static final int MOST_BUFFERED_CHARS = 1 << 20;

  private final Settings settings;
  private final Consumer<String> wakeChannel;
  private final List<Notification> buffer = new ArrayList<>();
  private final Set<String> channelsWritten = new HashSet<>();
  private Set<String> storing = Set.of();
  private long bufferedChars;

  public OutboxWriter(Settings settings, Consumer<String> wakeChannel) {
    this.settings = settings;
    this.wakeChannel = wakeChannel;
  }

  /** Decides which channels store messages from here on. */
  public void open(Handle ledger, List<ChannelSpec> channels) {
    storing = new ChannelTable(ledger).register(channels, settings);
  }

  public void add(Handle ledger, Notification notification) {
    if (!storing.contains(notification.channel())) {
      return;
    }
    buffer.add(notification);
    channelsWritten.add(notification.channel());
    bufferedChars += notification.body().length();
    if (bufferedChars > MOST_BUFFERED_CHARS) {
      flush(ledger);
    }
  }

  public void flush(Handle ledger) {
    if (buffer.isEmpty()) {
      return;
    }
    ledger
        .createUpdate(
            """
            INSERT INTO router.outbox (channel, message_id, rule, change_type, question_id, recipient, committed_at, headers, body)
            SELECT * FROM unnest(:channel, :id, :rule, :type, :question, :recipient, :committed::timestamptz[], :headers, :body)
            """)
        .bindArray("channel", String.class, column(Notification::channel))
        .bindArray("id", String.class, column(Notification::messageId))
        .bindArray("rule", String.class, column(Notification::rule))
        .bindArray("type", String.class, column(Notification::changeType))
        .bindArray("question", Long.class, column(Notification::questionId))
        .bindArray("recipient", String.class, column(Notification::recipient))
        .bindArray("committed", String.class, column(row -> row.committedAt().toString()))
        .bindArray("headers", String.class, column(row -> Json.write(row.headers())))
        .bindArray("body", String.class, column(Notification::body))
        .execute();
    clear();
  }

  /** Drops what a failed batch left, and wakes the channels that may have new messages. */
  public void batchEnded() {
    clear();
    channelsWritten.forEach(wakeChannel);
    channelsWritten.clear();
  }

  private void clear() {
    buffer.clear();
    bufferedChars = 0;
  }

  private List<?> column(Function<Notification, @Nullable Object> value) {
    return buffer.stream().map(value).toList();
  }
}
