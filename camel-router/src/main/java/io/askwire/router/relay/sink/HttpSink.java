package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.askwire.router.support.StartupFault;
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
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** POSTs each event. Events of different keys go side by side. */
final class HttpSink implements Sink {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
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
                template.setHeader(name.substring("header.".length()), value);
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
    HttpRequest post =
        request.POST(HttpRequest.BodyPublishers.ofByteArray(event.requiredBody())).build();
    slots.acquire();
    if (failure.get() != null) {
      slots.release();
      throw new IOException(failure.get());
    }
    return client
        .sendAsync(post, HttpResponse.BodyHandlers.ofString())
        .thenAccept(HttpSink::requireSuccess)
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

  private static void requireSuccess(HttpResponse<String> response) {
    int status = response.statusCode();
    if (status / 100 != 2) {
      String reply = "HTTP " + status + " " + response.body();
      throw ABOUT_THIS_EVENT.contains(status)
          ? new Rejected(reply)
          : new IllegalStateException(reply);
    }
  }
}
