package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.router.support.StartupFault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** POSTs each event. Events of different keys go side by side. */
final class HttpSink implements Sink {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final int LARGE_BODY = 1 << 16;
  private static final int KEPT_OF_REPLY = 500;
  private static final Set<Integer> ABOUT_THIS_EVENT = Set.of(400, 413, 422);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private final HttpRequest.Builder template;
  private final Semaphore slots;

  /** After one failure the rest of the batch is not tried, so a dead server costs one timeout. */
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  HttpSink(SinkAddress address) {
    address.allowOnly("concurrency|header\\..+");
    String concurrency = address.option("concurrency").orElse("8");
    if (!concurrency.matches("[1-9]\\d?")) {
      throw new StartupFault("concurrency must be a number from 1 to 99");
    }
    slots = new Semaphore(Integer.parseInt(concurrency));
    URI url = address.uri();
    template =
        HttpRequest.newBuilder(url).timeout(TIMEOUT).header("Content-Type", "application/json");
    if (url.getUserInfo() != null) {
      template.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(url.getUserInfo().getBytes(UTF_8)));
    }
    address
        .options()
        .forEach(
            (name, value) -> {
              if (name.startsWith("header.")) {
                setHeader(name.substring("header.".length()), value);
              }
            });
  }

  @Override
  public void open() {
    failure.set(null);
  }

  @Override
  public CompletableFuture<?> send(Event event) throws InterruptedException, IOException {
    HttpRequest.Builder request =
        template
            .copy()
            .header(Event.ID_HEADER, event.id())
            .header("Idempotency-Key", event.id())
            .header("askwire-destination", event.destination());
    event.headers().forEach((name, value) -> request.header(name, Event.ascii(value)));
    request.POST(HttpRequest.BodyPublishers.ofByteArray(event.requiredBody()));
    slots.acquire();
    if (failure.get() != null) {
      slots.release();
      throw new IOException(failure.get());
    }
    // A server may refuse a large body by hanging up, and is heard only if it is asked first.
    return post(request)
        .exceptionallyCompose(
            error ->
                error.getCause() instanceof IOException && event.requiredBody().length > LARGE_BODY
                    ? post(request.expectContinue(true))
                    : CompletableFuture.failedFuture(error))
        .whenComplete(
            (done, error) -> {
              if (error != null && !(error.getCause() instanceof Rejected)) {
                failure.set(error);
              }
              slots.release();
            });
  }

  @Override
  public void close() {}

  @Override
  public boolean retriesByItself() {
    return true;
  }

  private void setHeader(String name, String value) {
    try {
      template.setHeader(name, value);
    } catch (IllegalArgumentException quotesTheValue) {
      throw new StartupFault("the header " + name + " cannot be set, or not to that value");
    }
  }

  /** Bounds the reply's size and time, since the request's own timeout ends with the headers. */
  private CompletableFuture<Void> post(HttpRequest.Builder request) {
    var reply = new ByteArrayOutputStream();
    var response =
        client.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk ->
                    chunk.ifPresent(
                        bytes ->
                            reply.write(
                                bytes, 0, Math.min(bytes.length, KEPT_OF_REPLY - reply.size())))));
    return response
        .thenAccept(answer -> requireSuccess(answer.statusCode(), reply))
        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete(
            (done, error) -> {
              if (!response.isDone()) {
                response.cancel(true);
              }
            });
  }

  private static void requireSuccess(int status, ByteArrayOutputStream body) {
    if (status / 100 != 2) {
      String reply = "HTTP " + status + " " + body.toString(UTF_8);
      throw ABOUT_THIS_EVENT.contains(status)
          ? new Rejected(reply)
          : new IllegalStateException(reply);
    }
  }
}
