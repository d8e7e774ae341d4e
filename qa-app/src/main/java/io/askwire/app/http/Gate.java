package io.askwire.app.http;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.Json;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Screens requests and gathers their bodies on the event loop, before they cost a thread. */
@Singleton
public class Gate {
  private static final long MAX_BODY_BYTES = 1 << 20;
  private static final Duration DRAIN = Duration.ofSeconds(5);
  private static final Pattern JSON = Pattern.compile("(?i)application/json\\s*(;.*)?");

  private static final Pattern FORM =
      Pattern.compile("(?i)(application/x-www-form-urlencoded|multipart/form-data)\\s*(;.*)?");

  /** Writing a post takes a body. Voting for it, or following it, may not. */
  private static final Pattern POST = Pattern.compile("/question(/[^/]+(/answer(/[^/]+)?)?)?/?");

  /** In a query, Vert.x would split at a semicolon and read raw UTF-8 as Latin-1. */
  private static final Pattern MISREAD = Pattern.compile(";|\\P{ASCII}");

  /** Ahead of Quarkus's own size limit, whose 413 has no body. */
  private static final int FIRST = -1000;

  /** The order of a route that wants the request screened, but its body still unread. */
  public static final int BEFORE_BODY = FIRST + 1;

  public static final int AFTER_BODY = FIRST + 4;

  private final OwnOrigin origin;
  private final SecurityHeaders headers;

  Gate(OwnOrigin origin, SecurityHeaders headers) {
    this.headers = headers;
    this.origin = origin;
  }

  void install(@Observes Router router) {
    router.route().order(FIRST).handler(this::screen).failureHandler(Gate::explain);
    BodyHandler bodies =
        BodyHandler.create(false).setBodyLimit(MAX_BODY_BYTES).setMergeFormAttributes(false);
    writes(router, FIRST + 2).handler(ifBodyIsDue(Gate::requireKnownType));
    writes(router, FIRST + 3).handler(ifBodyIsDue(bodies)).handler(ifBodyIsDue(Gate::requireBody));
  }

  private static Route writes(Router router, int order) {
    return router.route().method(HttpMethod.POST).method(HttpMethod.PUT).order(order);
  }

  private static Handler<RoutingContext> ifBodyIsDue(Handler<RoutingContext> handler) {
    return context -> {
      String length = context.request().getHeader("Content-Length");
      if ((length != null && !length.equals("0"))
          || context.request().headers().contains("Transfer-Encoding")
          || POST.matcher(context.normalizedPath()).matches()) {
        handler.handle(context);
      } else {
        context.next();
      }
    };
  }

  private void screen(RoutingContext context) {
    headers.addTo(context);
    if (!origin.isAddressedBy(context.request())) {
      refuse(context, 403, "Host must be localhost or the host of ASKWIRE_PUBLIC_URL.", "Host");
    } else if (!origin.isSourceOf(context.request()) && !isUnsubscribing(context)) {
      refuse(
          context,
          403,
          "Origin is another site: only pages at ASKWIRE_PUBLIC_URL may call this API.",
          "Origin");
    } else if (!hasReadableUrl(context)) {
      refuse(
          context,
          400,
          "The URL must be percent-encoded: write % as %25, ; as %3B, and so on.",
          null);
    } else {
      context.next();
    }
  }

  /** A mail provider sends that from anywhere, and the link is its own proof. */
  private static boolean isUnsubscribing(RoutingContext context) {
    return hasReadableUrl(context) && context.normalizedPath().startsWith("/unsubscribe/");
  }

  private static boolean hasReadableUrl(RoutingContext context) {
    try {
      URI url = new URI(context.request().uri());
      return !url.isOpaque()
          && (url.getRawQuery() == null || !MISREAD.matcher(url.getRawQuery()).find());
    } catch (URISyntaxException broken) {
      return false;
    }
  }

  private static void requireKnownType(RoutingContext context) {
    String type =
        Objects.requireNonNullElse(context.request().getHeader("Content-Type"), "missing");
    String encoding = context.request().getHeader("Content-Encoding");
    // On the API's paths, a form is curl's default type on a JSON body.
    if (FORM.matcher(type).matches() && !context.normalizedPath().startsWith("/question")) {
      context.next();
    } else if (!JSON.matcher(type).matches()) {
      refuse(
          context,
          415,
          "Content-Type is %s, and must be application/json. With curl, add -H 'Content-Type: application/json'."
              .formatted(type),
          "Content-Type");
    } else if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      refuse(
          context,
          415,
          "Content-Encoding is not supported: send the body uncompressed.",
          "Content-Encoding");
    } else {
      // JSON has no parameters, and Quarkus REST would stumble over a malformed one.
      context.request().headers().set("Content-Type", MediaType.APPLICATION_JSON);
      context.next();
    }
  }

  /** Quarkus REST would take an empty body for an unread one, and wait for it. */
  private static void requireBody(RoutingContext context) {
    if (context.body().isEmpty() && !context.request().isExpectMultipart()) {
      refuse(context, 400, "The body is empty, and must be a JSON object.", null);
    } else {
      context.next();
    }
  }

  private static void explain(RoutingContext context) {
    switch (context.statusCode()) {
      case 400 ->
          refuse(context, 400, "The request has a malformed URL, Host header or body.", null);
      case 413 -> refuseAsTooLarge(context);
      default -> context.next();
    }
  }

  private static void refuseAsTooLarge(RoutingContext context) {
    // Closing at once would reset a client that is still sending, before it has read the reason.
    context.response().putHeader("Connection", "close");
    context.vertx().setTimer(DRAIN.toMillis(), timer -> context.request().connection().close());
    refuse(context, 413, "The body is larger than 1 MiB.", null);
  }

  /** Ends a request that has not reached a resource. */
  public static void refuse(
      RoutingContext context, int status, String detail, @Nullable String field) {
    context.request().resume();
    context
        .response()
        .setStatusCode(status)
        .putHeader("Content-Type", Problem.MEDIA_TYPE)
        .end(Json.encodeToBuffer(Problem.of(status, detail, field)));
  }
}
