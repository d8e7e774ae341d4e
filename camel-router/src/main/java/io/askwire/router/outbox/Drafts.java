package io.askwire.router.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import io.askwire.router.aggregate.Answer;
import io.askwire.router.aggregate.Change;
import io.askwire.router.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * Collects what one rule sends to the outbox for one change. Nothing is stored unless the rule ends
 * well.
 */
public final class Drafts {
  private static final String PROPERTY = "AskwireDrafts";

  private final String rule;
  private final Change change;
  private final List<Notification> notifications = new ArrayList<>();

  public Drafts(String rule, Change change, Exchange exchange) {
    this.rule = rule;
    this.change = change;
    exchange.setProperty(PROPERTY, this);
  }

  static Drafts of(Exchange exchange) {
    return requireNonNull(
        exchange.getProperty(PROPERTY, Drafts.class), "only a rule can send to the outbox");
  }

  public List<Notification> notifications() {
    return notifications;
  }

  /** Whom a rule that has failed on this message was going to tell. */
  public List<String> addressees(Message last) {
    return Stream.concat(
            notifications.stream().map(Notification::headers), Stream.of(storableHeaders(last)))
        .flatMap(headers -> Stream.ofNullable(headers.get(Headers.TO)))
        .map(Text::oneLine)
        .toList();
  }

  void add(String channel, Message message) {
    if (!(message.getBody() instanceof CharSequence body)) {
      throw new IllegalArgumentException(
          "outbox:" + channel + " needs text as the body: render a template first");
    }
    Map<String, String> headers = storableHeaders(message);
    String messageId =
        requireNonNullElse(headers.remove(Headers.MESSAGE_ID), derivedId(headers.get(Headers.TO)));
    // PostgreSQL would refuse the whole batch, and so hold up every other rule.
    if (Stream.concat(Stream.of(body.toString(), messageId), headers.values().stream())
        .anyMatch(text -> text.indexOf('\0') >= 0)) {
      throw new IllegalArgumentException("a message cannot hold a NUL character");
    }
    Answer answer = change.answer();
    notifications.add(
        new Notification(
            channel,
            messageId,
            rule,
            change.type(),
            change.question().id(),
            answer == null || !change.type().startsWith("answer.") ? null : answer.id(),
            change.question().tags(),
            change.time(),
            headers,
            body.toString()));
  }

  /** Camel's own headers are left behind: they steer components, and stored text must not. */
  private static Map<String, String> storableHeaders(Message message) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    message
        .getHeaders()
        .forEach(
            (name, value) -> {
              if (value != null && !Headers.isCamels(name)) {
                headers.put(name, value.toString());
              }
            });
    headers.computeIfPresent(
        Headers.TO, (name, address) -> address.strip().toLowerCase(Locale.ROOT));
    return headers;
  }

  /**
   * Two rules that address the same person arrive at the same id, which is how the second is
   * dropped.
   */
  private String derivedId(@Nullable String recipient) {
    String distinction = recipient != null ? recipient : rule + "#" + notifications.size();
    return change.id()
        + "."
        + Hashing.sha256().hashString(distinction, UTF_8).toString().substring(0, 16);
  }
}
