package io.askwire.app.http;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;

/** Gathers a request's body on the event loop, before it costs a thread. */
@Singleton
class Bodies {
  /** Where a request holds the problem that it ends with once its body is read. */
  static final String REFUSAL = "refusal";

  static final String READ = "body read";
  private static final long MAX_BODY_BYTES = 1 << 20;
  private static final Duration DRAIN = Duration.ofSeconds(5);
  private static final Duration TIME_TO_SEND = Duration.ofSeconds(30);
  private static final String CUT_OFF = "cut-off";
  private static final Pattern JSON = Pattern.compile("(?i)application/json\\s*(;.*)?");

  private static final Pattern FORM =
      Pattern.compile("(?i)(application/x-www-form-urlencoded|multipart/form-data)\\s*(;.*)?");

  /** Writing a post takes a body. Voting for it, or following it, may not. */
  private static final Pattern POST = Pattern.compile("/question(/[^/]+(/answer(/[^/]+)?)?)?/?");

  void install(@Observes Router router) {

    BodyHandler gather =
        BodyHandler.create(false).setBodyLimit(MAX_BODY_BYTES).setMergeFormAttributes(false);
    writes(router, Gate.BODY_TYPE).handler(ifBodyIsDue(Bodies::requireKnownType));
    writes(router, Gate.BODY)
        .handler(Bodies::limitTime)
        .handler(ifBodyIsDue(gather))
        .handler(ifBodyIsDue(Bodies::requireBody))
        .handler(Bodies::endIfRefused);
  }

  /** An upload that has stalled would keep its sender's other requests waiting. */
  private static void limitTime(RoutingContext context) {
    long cutOff =
        context
            .vertx()
            .setTimer(TIME_TO_SEND.toMillis(), timer -> context.request().connection().close());
    context.addEndHandler(ended -> context.vertx().cancelTimer(cutOff));
    context.put(CUT_OFF, cutOff).next();
  }

  private static void endIfRefused(RoutingContext context) {
    context.vertx().cancelTimer(context.<Long>get(CUT_OFF));
    Problem refusal = context.put(READ, true).get(REFUSAL);
    if (refusal == null) {
      context.next();
    } else {
      refusal.sendTo(context);
    }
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

  private static void requireKnownType(RoutingContext context) {
    String type =
        Objects.requireNonNullElse(context.request().getHeader("Content-Type"), "missing");
    String encoding = context.request().getHeader("Content-Encoding");
    // On the API's paths, a form is curl's default type on a JSON body.
    if (FORM.matcher(type).matches() && !context.normalizedPath().startsWith("/question")) {
      context.next();
    } else if (!JSON.matcher(type).matches()) {
      Problem.of(
              415,
              "Content-Type is %s, and must be application/json. With curl, add -H 'Content-Type: application/json'."
                  .formatted(type),
              "Content-Type")
          .sendTo(context);
    } else if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      Problem.of(
              415,
              "Content-Encoding is not supported: send the body uncompressed.",
              "Content-Encoding")
          .sendTo(context);
    } else {
      // JSON has no parameters, and Quarkus REST would stumble over a malformed one.
      context.request().headers().set("Content-Type", MediaType.APPLICATION_JSON);
      context.next();
    }
  }

  /** Quarkus REST would take an empty body for an unread one, and wait for it. */
  private static void requireBody(RoutingContext context) {
    if (context.body().isEmpty() && !context.request().isExpectMultipart()) {
      Problem.of(400, "The body is empty, and must be a JSON object.", null).sendTo(context);
    } else {
      context.next();
    }
  }

  static void explain(RoutingContext context) {
    if (context.failure() instanceof HttpClosedException) {
      return; // The client has left, which is no fault to log.
    }
    switch (context.statusCode()) {
      case 400 ->
          Problem.of(400, "The request has a malformed URL, Host header or body.", null)
              .sendTo(context);
      case 413 -> refuseAsTooLarge(context);
      default -> context.next();
    }
  }

  private static void refuseAsTooLarge(RoutingContext context) {
    // Closing at once would reset a client that is still sending, before it has read the reason.
    context.response().putHeader("Connection", "close");
    context.vertx().setTimer(DRAIN.toMillis(), timer -> context.request().connection().close());
    String advice =
        ErrorPage.isWantedBy(context.request())
            ? " A post has up to 100,000 characters: go back, and shorten it."
            : "";
    Problem.of(413, "The body is larger than 1 MiB." + advice, null).sendTo(context);
  }
}
