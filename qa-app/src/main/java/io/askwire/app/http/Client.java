package io.askwire.app.http;

import io.vertx.ext.web.RoutingContext;

/** What kind of program sent a request. This picks the form of a reply, and grants nothing. */
public final class Client {
  private Client() {}

  public static boolean isBrowser(RoutingContext context) {
    return wantsPage(context) || isHtmx(context);
  }

  public static boolean wantsPage(RoutingContext context) {
    String accept = context.request().getHeader("Accept");
    return accept != null && accept.contains("text/html");
  }

  public static boolean isHtmx(RoutingContext context) {
    return context.request().headers().contains("HX-Request");
  }
}
