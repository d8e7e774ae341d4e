package io.askwire.router.channel.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.util.Date;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the body and waits for the broker's confirm. Each sender has an AMQP channel to itself,
 * so a return or a closed channel is known to be about its own message.
 */
public final class ConfirmedPublisher implements Processor {
  private static final long CONFIRM_TIMEOUT_MILLIS = 20_000;
  private static final int PERSISTENT = 2;

  private final Broker broker;
  private final Deque<Line> idle = new ConcurrentLinkedDeque<>();

  private record Line(Channel channel, AtomicBoolean returned) {}

  public ConfirmedPublisher(Broker broker) {
    this.broker = broker;
  }

  @Override
  public void process(Exchange exchange) throws InterruptedException {
    Outcome outcome;
    try {
      outcome = publish(borrow(), Notification.of(exchange), exchange.getMessage());
    } catch (ShutdownSignalException e) {
      outcome = closed(e);
    } catch (IllegalArgumentException headersDoNotFit) {
      outcome = new Outcome.Refused(Text.cause(headersDoNotFit));
    } catch (IOException | TimeoutException e) {
      outcome = down(Text.cause(e));
    }
    if (!(outcome instanceof Outcome.Delivered)) {
      throw new Undelivered(outcome);
    }
    exchange.getMessage().setHeader(Headers.REPLY, outcome.reply());
  }

  private Outcome publish(Line line, Notification notification, Message message)
      throws IOException, TimeoutException, InterruptedException {
    String key =
        message.getHeader(CloudEventWriter.ROUTING_KEY, notification.changeType(), String.class);
    var properties =
        new AMQP.BasicProperties.Builder()
            .deliveryMode(PERSISTENT)
            .messageId(notification.messageId())
            .contentType(message.getHeader(Exchange.CONTENT_TYPE, String.class))
            .headers(chosenHeaders(message))
            .timestamp(Date.from(notification.committedAt()))
            .build();
    line.channel()
        .basicPublish(
            Broker.EXCHANGE, key, true, properties, message.getBody(String.class).getBytes(UTF_8));
    boolean confirmed = line.channel().waitForConfirms(CONFIRM_TIMEOUT_MILLIS);
    // The broker returns an unroutable message before it confirms it.
    boolean returned = line.returned().getAndSet(false);
    String unbound = "no queue is bound to " + Broker.EXCHANGE + " for " + key;
    if (returned && broker.hasStream) {
      return down(unbound);
    }
    idle.push(line);
    if (returned) {
      return new Outcome.ProbablyDown(unbound);
    }
    return confirmed
        ? new Outcome.Delivered("confirmed")
        : new Outcome.TryAgain("a queue rejected the message");
  }

  private static @Nullable Map<String, Object> chosenHeaders(Message message) {
    Map<String, Object> chosen = new HashMap<>();
    message
        .getHeaders()
        .forEach(
            (name, value) -> {
              if (value != null
                  && !Headers.isCamels(name)
                  && !Headers.isAskwires(name)
                  && !name.equalsIgnoreCase(Exchange.CONTENT_TYPE)) {
                chosen.put(name, value.toString());
              }
            });
    return chosen.isEmpty() ? null : chosen;
  }

  private Outcome closed(ShutdownSignalException signal) {
    if (signal.getReason() instanceof AMQP.Channel.Close close
        && close.getReplyCode() == AMQP.PRECONDITION_FAILED) {
      return new Outcome.Refused(close.getReplyText()); // Above the broker's size limit.
    }
    return down(Text.cause(signal));
  }

  private Outcome down(String reason) {
    broker.close();
    return new Outcome.ChannelDown(reason);
  }

  private Line borrow() throws IOException, TimeoutException {
    for (Line line = idle.poll(); line != null; line = idle.poll()) {
      if (line.channel().isOpen()) {
        return line;
      }
    }
    var line = new Line(broker.openConfirmedChannel(), new AtomicBoolean());
    line.channel().addReturnListener(returned -> line.returned().set(true));
    return line;
  }
}
