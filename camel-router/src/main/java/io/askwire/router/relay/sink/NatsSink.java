package io.askwire.router.relay.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStream;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamOptions;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import io.nats.client.impl.Headers;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** NATS JetStream. The event's id is its {@code Nats-Msg-Id}, so the stream drops a repeat. */
final class NatsSink implements Sink {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final int ABOVE_STREAM_LIMIT = 10054;

  private final Options options;
  private final String stream;
  private final String prefix;
  private @Nullable Connection connection;
  private @Nullable JetStream jetStream;

  /** The client tells why it cannot connect only to its listener. */
  private volatile @Nullable Exception cause;

  NatsSink(SinkAddress address, String prefix) {
    address.allowOnly("stream|credentials");
    this.prefix = prefix;
    stream = address.option("stream").orElse("DebeziumStream");
    URI url = address.uri();
    // The client's errors quote the server's URL, so the login goes apart from it.
    var builder =
        Options.builder()
            .server(url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", ""))
            .dataPortType(NatsSocket.class.getName())
            .noResolveHostnames()
            .connectionName("askwire-relay")
            .noReconnect()
            .requestCleanupInterval(Duration.ofSeconds(1))
            .errorListener(
                new ErrorListener() {
                  @Override
                  public void exceptionOccurred(Connection broken, Exception exception) {
                    cause = exception;
                  }
                });
    if (url.getUserInfo() != null) {
      List<String> login = Splitter.on(':').limit(2).splitToList(url.getUserInfo());
      if (login.size() == 2) {
        builder.userInfo(login.get(0), login.get(1));
      } else {
        builder.token(login.get(0).toCharArray());
      }
    }
    address.option("credentials").ifPresent(builder::credentialPath);
    options = builder.build();
  }

  @Override
  public void open() throws IOException, InterruptedException, JetStreamApiException {
    connection = connect();
    jetStream = connection.jetStream(JetStreamOptions.builder().requestTimeout(TIMEOUT).build());
    JetStreamManagement streams = connection.jetStreamManagement();
    if (!streams.getStreamNames(prefix + ".*.*").isEmpty()) {
      return;
    }
    if (streams.getStreamNames().contains(stream)) {
      streams.updateStream(
          StreamConfiguration.builder(streams.getStreamInfo(stream).getConfiguration())
              .addSubjects(prefix + ".>")
              .build());
    } else {
      streams.addStream(
          StreamConfiguration.builder()
              .name(stream)
              .subjects(prefix + ".>")
              .storageType(StorageType.File)
              .build());
    }
  }

  @Override
  public CompletableFuture<?> send(Event event) {
    Headers headers = new Headers().put("Nats-Msg-Id", event.id());
    event.headers().forEach((name, value) -> headers.put(name, Event.ascii(value)));
    long limit = requireNonNull(connection).getMaxPayload() - headers.serializedLength();
    if (event.requiredBody().length > limit) {
      return CompletableFuture.failedFuture(Rejected.tooLarge(event, limit));
    }
    return requireNonNull(jetStream)
        .publishAsync(event.destination(), headers, event.requiredBody())
        .exceptionallyCompose(
            error ->
                CompletableFuture.failedFuture(
                    Throwables.getRootCause(error) instanceof JetStreamApiException api
                            && api.getApiErrorCode() == ABOVE_STREAM_LIMIT
                        ? new Rejected(api.getErrorDescription())
                        : error));
  }

  @Override
  public void close() {
    Closing.quietly(connection);
  }

  private Connection connect() throws IOException, InterruptedException {
    cause = null;
    try {
      return Nats.connect(options);
    } catch (IOException e) {
      Exception told = cause;
      throw told == null ? e : new IOException(told);
    }
  }
}
