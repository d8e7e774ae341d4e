package io.askwire.app.limits;

import io.askwire.app.http.Gate;
import io.askwire.app.http.Problem;
import io.askwire.app.person.Person;
import io.askwire.app.person.Visit;
import io.askwire.app.settings.Settings;
import io.vertx.core.Context;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Bounds the requests that one member, or one IP address without a member, has in flight. Those
 * that wait their turn hold no thread.
 */
@Singleton
class Admission {
  private static final Pattern FREE = Pattern.compile("/(static|q/health|q/metrics)(/[^;]*)?");

  /** Storing a post costs in proportion to its size. */
  private static final int SMALL_BYTES = 16_000;

  /** Writes that render, or read much, however small they are. */
  private static final Pattern COSTLY = Pattern.compile("/(preview|edit|history|restore|purge)\\b");

  /** Slows down a client that asks again at once. */
  private static final Duration BEFORE_REFUSAL = Duration.ofMillis(250);

  /** Small writes mostly wait for the disk, and share their commits. */
  private final Permits smallWrites = new Permits(64, 128);

  private final Permits others =
      new Permits(Math.max(Runtime.getRuntime().availableProcessors() / 2, 2), 24);
  private final boolean open;

  Admission(Settings settings) {
    open = settings.isOpen();
  }

  void install(@Observes Router router) {
    router.route().order(Gate.ADMISSION).handler(this::admit);
  }

  private void admit(RoutingContext context) {
    // A request that is rerouted comes by here again.
    if (FREE.matcher(context.normalizedPath()).matches()
        || context.data().putIfAbsent("admitted", true) != null) {
      context.next();
      return;
    }
    Permits permits = isSmallWrite(context) ? smallWrites : others;
    String client =
        Visit.of(context)
            .person()
            .filter(person -> !open)
            .map(Person::email)
            .orElseGet(() -> context.request().remoteAddress().hostAddress());
    Context loop = context.vertx().getOrCreateContext();
    if (!permits.offer(
        client, () -> loop.runOnContext(turn -> start(context, () -> permits.release(client))))) {
      context.response().putHeader("Retry-After", "1");
      Problem refusal =
          Problem.of(
              429,
              "You have %s such requests under way, which is the limit. Try again shortly."
                  .formatted(permits.mostInFlight()),
              null);
      context.vertx().setTimer(BEFORE_REFUSAL.toMillis(), timer -> refusal.sendTo(context));
    }
  }

  private static void start(RoutingContext context, Runnable release) {
    if (context.response().closed()) {
      release.run();
    } else {
      ResponseWatch.start(context, release);
      context.next();
    }
  }

  private static boolean isSmallWrite(RoutingContext context) {
    HttpServerRequest request = context.request();
    String length = Objects.requireNonNullElse(request.getHeader("Content-Length"), "0");
    return Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.DELETE).contains(request.method())
        && !COSTLY.matcher(context.normalizedPath()).find()
        && !request.headers().contains("Transfer-Encoding")
        && length.matches("\\d{1,5}")
        && Integer.parseInt(length) <= SMALL_BYTES;
  }
}
