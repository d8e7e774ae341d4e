package io.askwire.router.outbox;

import io.askwire.router.support.Column;
import io.askwire.router.support.Json;
import io.askwire.router.support.Settings;
import io.askwire.router.support.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** Writes a batch's notifications in sets, in the batch's transaction. */
public final class OutboxWriter {
  /** Where other routers LISTEN for the names of channels that have new messages. */
  public static final String ANNOUNCEMENTS = "askwire_outbox";

  private static final int MOST_BUFFERED_CHARS = 1 << 20;

  private final Settings settings;
  private final Consumer<String> wakeChannel;
  private final List<Notification> buffer = new ArrayList<>();
  private final Set<String> channelsWritten = new HashSet<>();
  private final Set<Long> questionsWithDeletions = new HashSet<>();
  private Set<String> storing = Set.of();
  private List<String> withholding = List.of();
  private long bufferedChars;

  public OutboxWriter(Settings settings, Consumer<String> wakeChannel) {
    this.settings = settings;
    this.wakeChannel = wakeChannel;
  }

  /** Decides which channels store messages from here on. */
  public void open(Handle ledger, List<ChannelSpec> channels) {
    storing = new ChannelTable(ledger).register(channels, settings);
    withholding =
        channels.stream()
            .filter(channel -> channel.medium().withholdsDeletedPosts())
            .map(ChannelSpec::name)
            .toList();
  }

  /** The question, or one of its answers, has been deleted in this batch. */
  public void postDeleted(long question) {
    questionsWithDeletions.add(question);
  }

  public void erase(Handle ledger, PurgedText purged) {
    writeBuffer(ledger);
    purged.erase(ledger);
  }

  /** False if its channel stores no messages. */
  public boolean add(Handle ledger, Notification notification) {
    if (!storing.contains(notification.channel())) {
      return false;
    }
    buffer.add(notification);
    channelsWritten.add(notification.channel());
    bufferedChars += notification.body().length();
    bufferedChars += notification.headers().values().stream().mapToInt(String::length).sum();
    if (bufferedChars > MOST_BUFFERED_CHARS) {
      writeBuffer(ledger);
    }
    return true;
  }

  /** For a rule that runs late, when another may have told the same person of the same change. */
  public void addUnlessStored(Handle ledger, Notification message) {
    writeBuffer(ledger);
    String stored =
        "EXISTS (SELECT FROM router.outbox WHERE question_id = ? AND channel = ? AND message_id = ?)";
    if (!Sql.holds(ledger, stored, message.questionId(), message.channel(), message.messageId())) {
      add(ledger, message);
    }
  }

  /** Ends the batch's writing. The ledger must know of its deletions by now. */
  public void flush(Handle ledger) {
    writeBuffer(ledger);
    if (!questionsWithDeletions.isEmpty()) {
      new DeletedPosts(ledger).withholdAbout(questionsWithDeletions, withholding);
    }
  }

  private void writeBuffer(Handle ledger) {
    if (buffer.isEmpty()) {
      return;
    }
    ledger
        .createUpdate(
            """
            WITH stored AS (
              INSERT INTO router.outbox (channel, message_id, rule, change_type, question_id, answer_id, tags, recipient, summary, committed_at, headers, body)
              SELECT * FROM unnest(:channel, :id, :rule, :type, :question, :answer::bigint[], :tags, :recipient, :summary, :committed::timestamptz[], :headers, :body)
              RETURNING channel)
            SELECT pg_notify(:announcements, channel) FROM stored GROUP BY channel
            """)
        .bind("announcements", ANNOUNCEMENTS)
        .bind("channel", Column.text(buffer, Notification::channel))
        .bind("id", Column.text(buffer, Notification::messageId))
        .bind("rule", Column.text(buffer, Notification::rule))
        .bind("type", Column.text(buffer, Notification::changeType))
        .bind("question", Column.numbers(buffer, Notification::questionId))
        .bind("answer", Column.text(buffer, row -> Objects.toString(row.answerId(), null)))
        .bind("tags", Column.text(buffer, row -> Json.write(row.tags())))
        .bind("recipient", Column.text(buffer, Notification::recipient))
        .bind("summary", Column.text(buffer, Notification::summary))
        .bind("committed", Column.text(buffer, row -> row.committedAt().toString()))
        .bind("headers", Column.text(buffer, row -> Json.write(row.headers())))
        .bind("body", Column.text(buffer, Notification::body))
        .execute();
    clear();
  }

  /** Drops what a failed batch left, and wakes the channels that may have new messages. */
  public void batchEnded() {
    clear();
    channelsWritten.forEach(wakeChannel);
    channelsWritten.clear();
    questionsWithDeletions.clear();
  }

  private void clear() {
    buffer.clear();
    bufferedChars = 0;
  }
}
