package io.askwire.router.delivery;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.outbox.Outcome;
import io.askwire.router.outbox.Undelivered;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.support.DefaultExchange;
import org.apache.hc.client5.http.ConnectTimeoutException;

/** Runs a channel's route on one message, and reads the outcome from how the route ends. */
record Attempt(Channel channel, Clock clock) {
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);
  private static final List<Class<? extends IOException>> UNREACHABLE =
      List.of(
          ConnectException.class,
          ConnectTimeoutException.class,
          HttpConnectTimeoutException.class,
          NoRouteToHostException.class,
          SSLHandshakeException.class,
          UnknownHostException.class);

  Outcome send(Notification notification) {
    Exchange exchange = new DefaultExchange(channel.context());
    notification.copyTo(exchange);
    // Left to itself, camel-http sends a GET, without the body, to a URL that has a query.
    exchange.getMessage().setHeader(Exchange.HTTP_METHOD, "POST");
    try {
      channel.route().process(exchange);
    } catch (Exception e) {
      exchange.setException(e);
    }
    return exchange.getException() == null
        ? new Outcome.Delivered(replyIn(exchange.getMessage()))
        : outcomeOf(exchange.getException());
  }

  private static String replyIn(Message message) {
    Object status = message.getHeader(Exchange.HTTP_RESPONSE_CODE);
    return message.getHeader(Headers.REPLY, status == null ? "" : "HTTP " + status, String.class);
  }

  private Outcome outcomeOf(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof Undelivered undelivered) {
        return undelivered.outcome();
      }
      if (cause instanceof HttpOperationFailedException http) {
        return Outcome.ofHttpFailure(
            http.getStatusCode(), requireNonNullElse(http.getResponseBody(), ""), retryAfter(http));
      }
      if (UNREACHABLE.stream().anyMatch(type -> type.isInstance(cause))) {
        return new Outcome.ChannelDown(Text.cause(cause));
      }
    }
    return new Outcome.TryAgain(Text.cause(failure));
  }

  private Instant retryAfter(HttpOperationFailedException http) {
    return http.getResponseHeaders().entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase("Retry-After"))
        .flatMap(header -> Stream.ofNullable(Longs.tryParse(header.getValue())))
        .map(
            seconds ->
                clock.instant().plusSeconds(Math.min(seconds, LONGEST_RETRY_AFTER.toSeconds())))
        .findFirst()
        .orElse(Instant.EPOCH);
  }
}
