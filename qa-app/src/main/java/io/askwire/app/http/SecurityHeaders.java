package io.askwire.app.http;

import io.askwire.app.settings.Settings;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** What every response tells a browser: run only this site's own files, and share nothing. */
@Singleton
class SecurityHeaders {
  private static final String POLICY = "Content-Security-Policy";
  private static final String STRICT =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  /** Swagger UI starts from an inline script, and shows no user's text as markup. */
  private static final String FOR_SWAGGER =
      STRICT.replace("-src 'self';", "-src 'self' 'unsafe-inline';");

  private static final Pattern SWAGGER = Pattern.compile("/q/swagger-ui/(index\\.html)?");

  private final MultiMap always =
      MultiMap.caseInsensitiveMultiMap()
          .add(POLICY, STRICT)
          .add("X-Content-Type-Options", "nosniff")
          // Under no-referrer, a browser would also hide the Origin of this site's own forms.
          .add("Referrer-Policy", "same-origin");

  SecurityHeaders(Settings settings) {
    if (settings.isHttps()) {
      always.add("Strict-Transport-Security", "max-age=31536000");
    }
  }

  void addTo(RoutingContext context) {
    MultiMap headers = context.response().headers().addAll(always);
    // The folder is rerouted to its index.html, and comes by here again.
    if (SWAGGER.matcher(String.valueOf(context.request().path())).matches()) {
      headers.set(POLICY, FOR_SWAGGER);
    }
  }
}
