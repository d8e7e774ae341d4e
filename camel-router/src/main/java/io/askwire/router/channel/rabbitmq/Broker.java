package io.askwire.router.channel.rabbitmq;

import com.rabbitmq.client.BuiltinExchangeType;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.askwire.router.support.AmqpConnections;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The connection to {@code ASKWIRE_AMQP_URL}, which declares the exchange and its stream whenever
 * it opens.
 */
public final class Broker implements AutoCloseable {
  static final String EXCHANGE = "askwire.events";

  private static final Logger log = LoggerFactory.getLogger(Broker.class);
  private static final int CLOSE_TIMEOUT_MILLIS = 1000;
  private static final Map<String, Object> STREAM =
      Map.of(
          "x-queue-type",
          "stream",
          "x-max-age",
          "7D",
          "x-max-length-bytes",
          1_000_000_000L,
          "x-stream-max-segment-size-bytes",
          50_000_000);

  private static final String STREAM_SETTING = "ASKWIRE_AMQP_STREAM";

  final boolean hasStream;
  private final ConnectionFactory factory;
  private volatile @Nullable Connection connection;
  private volatile @Nullable Exception lastFailure;

  private Broker(URI url, boolean hasStream) {
    this.hasStream = hasStream;
    factory = AmqpConnections.factory("ASKWIRE_AMQP_URL", url);
  }

  public static Optional<Broker> from(Settings settings) {
    if (!settings.find(STREAM_SETTING).orElse("on").matches("(?i)on|off")) {
      throw new StartupFault(STREAM_SETTING + " must be on or off");
    }
    return settings
        .url("ASKWIRE_AMQP_URL", "amqp", "amqps")
        .map(url -> new Broker(url, !settings.isOff(STREAM_SETTING)));
  }

  /** So that consumers can bind before the first message. */
  public void declareNow() {
    try {
      connected();
    } catch (IOException | TimeoutException | RuntimeException e) {
      log.warn(
          "RabbitMQ is not ready, and is tried again with the first message: {}", Text.cause(e));
    }
  }

  Channel openConfirmedChannel() throws IOException, TimeoutException {
    Channel channel = connected().createChannel();
    channel.confirmSelect();
    return channel;
  }

  /** Drops the connection; the next one declares whatever has been deleted. */
  @Override
  public void close() {
    Connection current = connection;
    if (current != null) {
      current.abort(CLOSE_TIMEOUT_MILLIS);
    }
  }

  /** Senders that wait here while one attempt times out do not each make another. */
  private Connection connected() throws IOException, TimeoutException {
    Exception earlier = lastFailure;
    synchronized (this) {
      if (!Objects.equals(lastFailure, earlier)) {
        throw new IOException(lastFailure);
      }
      try {
        return connectIfClosed();
      } catch (IOException | TimeoutException e) {
        lastFailure = e;
        throw e;
      }
    }
  }

  private Connection connectIfClosed() throws IOException, TimeoutException {
    Connection current = connection;
    if (current == null || !current.isOpen()) {
      current = factory.newConnection("askwire-router");
      connection = current;
      try (Channel channel = current.createChannel()) {
        channel.exchangeDeclare(EXCHANGE, BuiltinExchangeType.TOPIC, true);
        if (hasStream) {
          declareStream(channel);
        }
      } catch (IOException | TimeoutException | RuntimeException e) {
        close();
        throw e;
      }
    }
    return current;
  }

  private static void declareStream(Channel channel) throws IOException {
    try {
      channel.queueDeclare(EXCHANGE, true, false, false, STREAM);
      channel.queueBind(EXCHANGE, EXCHANGE, "#");
    } catch (IOException e) {
      throw new IOException(
          "the broker refuses the stream %s; to do without it, set %s=off and bind a queue of your own. It says: %s"
              .formatted(EXCHANGE, STREAM_SETTING, Text.cause(e)));
    }
  }
}
