package io.askwire.router.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.askwire.router.support.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * A rendered message for one channel.
 *
 * @param messageId the same on every attempt, so that a receiver can drop a repeat
 * @param answerId null unless the message tells of an answer
 * @param tags the question's as of the change, by which a person may have muted it
 * @param committedAt when the change behind it was committed
 */
public record Notification(
    String channel,
    String messageId,
    String rule,
    String changeType,
    long questionId,
    @Nullable Long answerId,
    List<String> tags,
    Instant committedAt,
    Map<String, String> headers,
    String body) {
  private static final int LONGEST_ADDRESS = 320;
  private static final int LONGEST_SUMMARY = 120;
  private static final String PROPERTY = "AskwireNotification";

  /** The message that a channel's route is delivering. */
  public static Notification of(Exchange exchange) {
    return exchange.getProperty(PROPERTY, Notification.class);
  }

  public void copyTo(Exchange exchange) {
    exchange.setProperty(PROPERTY, this);
    exchange.setProperty(Exchange.CHARSET_NAME, UTF_8.name());
    Message message = exchange.getMessage();
    message.getHeaders().putAll(headers);
    message.setHeader(Headers.MESSAGE_ID, messageId);
    message.setBody(body);
  }

  /** Cut to a length that an index can hold: plain SQL can store an address of any length. */
  public @Nullable String recipient() {
    String to = headers.get(Headers.TO);
    return to == null ? null : Ascii.truncate(to, LONGEST_ADDRESS, "…");
  }

  /** What is left to know the message by, once its content is erased. */
  String summary() {
    return Text.oneLine(Text.cut(headers.getOrDefault(Headers.SUBJECT, body), LONGEST_SUMMARY));
  }
}
