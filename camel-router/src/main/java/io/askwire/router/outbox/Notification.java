package io.askwire.router.outbox;

import java.time.Instant;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * A rendered message for one channel.
 *
 * @param messageId the same on every attempt, so that a receiver can drop a repeat
 * @param committedAt when the change behind it was committed
 */
public record Notification(
    String channel,
    String messageId,
    String rule,
    String changeType,
    long questionId,
    Instant committedAt,
    Map<String, String> headers,
    String body) {
  private static final String PROPERTY = "AskwireNotification";

  /** The message that a channel's route is delivering. */
  public static Notification of(Exchange exchange) {
    return exchange.getProperty(PROPERTY, Notification.class);
  }

  public void copyTo(Exchange exchange) {
    exchange.setProperty(PROPERTY, this);
    Message message = exchange.getMessage();
    message.getHeaders().putAll(headers);
    message.setHeader(Headers.MESSAGE_ID, messageId);
    message.setBody(body);
  }

  public @Nullable String recipient() {
    return headers.get(Headers.TO);
  }
}
