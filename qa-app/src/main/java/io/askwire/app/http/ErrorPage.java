package io.askwire.app.http;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Problem} for a browser. Without the site's layout, which needs a request that has been
 * let in.
 */
@CheckedTemplate(basePath = "site")
public final class ErrorPage {
  private ErrorPage() {}

  public static boolean isWantedBy(HttpServerRequest request) {
    String accept = request.getHeader("Accept");
    return accept != null && accept.contains("text/html");
  }

  static native TemplateInstance refused(Problem problem, @Nullable UnsentForm unsent);
}
