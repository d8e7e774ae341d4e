package io.askwire.router.relay.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.rabbitmq.stream.Address;
import com.rabbitmq.stream.Environment;
import com.rabbitmq.stream.EnvironmentBuilder;
import com.rabbitmq.stream.MessageBuilder;
import com.rabbitmq.stream.Producer;
import com.rabbitmq.stream.ProducerBuilder;
import com.rabbitmq.stream.Resource;
import io.askwire.router.support.Settings;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * RabbitMQ's stream protocol. Events carry their sequence as publishing id, so the broker drops a
 * repeat.
 */
final class StreamSink implements Sink {
  /** A message must fit one frame of 1 MiB, with its properties. */
  private static final int LARGEST_BODY = (1 << 20) - 4096;

  private final SinkAddress address;
  private final URI uri;
  private final String relay;
  private final Map<List<?>, Producer> producers = new HashMap<>();
  private @Nullable Environment environment;
  private Link link = new Link();

  /** What was sent since the sink was opened. One failure fails it all, and all that follows. */
  private static final class Link {
    private final Map<String, CompletableFuture<Void>> unconfirmed = new HashMap<>();
    private @Nullable IOException failure;

    synchronized CompletableFuture<Void> expectConfirm(String id) throws IOException {
      if (failure != null) {
        throw failure;
      }
      var confirm = new CompletableFuture<Void>();
      unconfirmed.put(id, confirm);
      return confirm;
    }

    synchronized void confirmed(String id) {
      Optional.ofNullable(unconfirmed.remove(id)).ifPresent(confirm -> confirm.complete(null));
    }

    synchronized void fail(String reason) {
      var cause = new IOException(reason);
      failure = cause;
      unconfirmed.values().forEach(confirm -> confirm.completeExceptionally(cause));
      unconfirmed.clear();
    }
  }

  StreamSink(SinkAddress address, String relay) {
    address.allowOnly("stream|loadBalancer");
    this.address = address;
    this.relay = relay;
    uri = address.uri();
  }

  @Override
  public void open() {
    link = new Link();
    EnvironmentBuilder builder = Environment.builder().uri(uri.toString().replaceFirst("/$", ""));
    // A cluster names each stream's leader, which may be reachable only through the given address.
    if (Settings.isLoopback(uri.getHost()) || address.option("loadBalancer").isPresent()) {
      var given =
          new Address(
              uri.getHost(),
              uri.getPort() > 0 ? uri.getPort() : address.scheme().endsWith("tls") ? 5551 : 5552);
      builder.addressResolver(leader -> given);
    }
    environment = builder.build();
    address.option("stream").ifPresent(this::createIfMissing);
  }

  @Override
  public CompletableFuture<?> send(Event event) throws IOException {
    int limit =
        LARGEST_BODY - event.headers().values().stream().mapToInt(Utf8::encodedLength).sum();
    if (event.requiredBody().length > limit) {
      return CompletableFuture.failedFuture(Rejected.tooLarge(event, limit));
    }
    // The broker takes any id below its highest for a repeat, so nothing may follow a failed event.
    Link current = link;
    CompletableFuture<Void> confirm = current.expectConfirm(event.id());
    boolean deduplicated = event.sequence() > 0;
    Producer producer =
        producer(
            address.option("stream").orElse(event.destination()),
            deduplicated ? event.generation() : "");
    MessageBuilder message = producer.messageBuilder().addData(event.requiredBody());
    if (deduplicated) {
      message.publishingId(event.sequence());
    }
    message
        .properties()
        .messageId(event.id())
        .contentType("application/json")
        .subject(event.destination());
    event.headers().forEach((name, value) -> message.applicationProperties().entry(name, value));
    producer.send(
        message.build(),
        status -> {
          if (status.isConfirmed()) {
            current.confirmed(event.id());
          } else {
            current.fail("the stream did not confirm the message (code " + status.getCode() + ")");
          }
        });
    return confirm;
  }

  @Override
  public void close() {
    producers.clear();
    Closing.quietly(environment);
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  private void createIfMissing(String stream) {
    if (!requireNonNull(environment).streamExists(stream)) {
      environment.streamCreator().stream(stream).create();
    }
  }

  /**
   * The broker keeps one highest id for each producer's name. The generation keeps that apart from
   * a namesake's on another database; without one, nothing is deduplicated.
   */
  private Producer producer(String stream, String generation) {
    return producers.computeIfAbsent(
        List.of(stream, generation),
        key -> {
          createIfMissing(stream);
          Link current = link;
          ProducerBuilder builder =
              requireNonNull(environment).producerBuilder().stream(stream)
                  .confirmTimeout(Duration.ZERO)
                  .listeners(
                      change -> {
                        // The client's own recovery is silent, and waits 5 s before it tries.
                        if (change.previousState() == Resource.State.OPEN) {
                          current.fail("the connection to the stream " + stream + " was lost");
                        }
                      });
          return (generation.isEmpty() ? builder : builder.name(relay + "-" + generation)).build();
        });
  }
}
