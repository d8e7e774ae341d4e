package io.askwire.app.http;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Screens each request on the event loop, before anything else sees it. */
@Singleton
public class Gate {
  /** In a query, Vert.x would split at a semicolon and read raw UTF-8 as Latin-1. */
  private static final Pattern MISREAD = Pattern.compile(";|\\P{ASCII}");

  /** Ahead of Quarkus's own size limit, whose 413 has no body. */
  private static final int FIRST = -1000;

  /** The order of a route that wants the request screened, but its body still unread. */
  public static final int BEFORE_BODY = FIRST + 1;

  public static final int ADMISSION = FIRST + 2;
  static final int BODY_TYPE = FIRST + 3;
  static final int BODY = FIRST + 4;
  public static final int AFTER_BODY = FIRST + 5;

  /** What a browser leaves as it was typed into the address bar, though a URL may not hold it. */
  private static final Pattern UNESCAPED =
      Pattern.compile("[|{}^`\\\\\\[\\];]|%(?!\\p{XDigit}{2})");

  private final OwnOrigin origin;
  private final SecurityHeaders headers;

  Gate(OwnOrigin origin, SecurityHeaders headers) {
    this.headers = headers;
    this.origin = origin;
  }

  void install(@Observes Router router) {
    router.route().order(FIRST).handler(this::screen).failureHandler(Bodies::explain);
  }

  private void screen(RoutingContext context) {
    headers.addTo(context);
    if (!origin.isAddressedBy(context.request())) {
      Problem.of(403, "Host must be localhost or the host of ASKWIRE_PUBLIC_URL.", "Host")
          .sendTo(context);
    } else if (!origin.isSourceOf(context.request()) && !isUnsubscribing(context)) {
      Problem.of(
              403,
              "Origin is another site: only pages at ASKWIRE_PUBLIC_URL may call this API.",
              "Origin")
          .sendTo(context);
    } else if (!hasReadableUrl(context)) {
      mendOrRefuse(context);
    } else {
      context.next();
    }
  }

  private static void mendOrRefuse(RoutingContext context) {
    HttpServerRequest request = context.request();
    String mended =
        UNESCAPED
            .matcher(request.uri())
            .replaceAll(raw -> URLEncoder.encode(raw.group(), StandardCharsets.UTF_8));
    if (ErrorPage.isWantedBy(request)
        && request.method().equals(HttpMethod.GET)
        && !mended.equals(request.uri())
        && mended.matches("/(?!/)[!-~]*")) {
      request.resume();
      context.response().setStatusCode(303).putHeader("Location", mended).end();
    } else {
      Problem.of(400, "The URL must be percent-encoded: write % as %25, ; as %3B, and so on.", null)
          .sendTo(context);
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
}
