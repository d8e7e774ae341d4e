package io.askwire.app.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;
import io.vertx.ext.web.RoutingContext;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The body of every error response, as RFC 9457 defines it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
    String title,
    int status,
    @Schema(description = "The cause, in a sentence") String detail,
    @Schema(description = "The field, parameter or header at fault, if it is one")
        @Nullable String field) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static Problem of(int status, String detail, @Nullable String field) {
    return new Problem(HttpResponseStatus.valueOf(status).reasonPhrase(), status, detail, field);
  }

  /** Ends a request that has not reached a resource, with a page for a browser. */
  public void sendTo(RoutingContext context) {
    context.request().resume();
    HttpServerResponse response = context.response().setStatusCode(status);
    if (ErrorPage.isWantedBy(context.request())) {
      response
          .putHeader("Content-Type", "text/html; charset=utf-8")
          .end(ErrorPage.refused(this, UnsentForm.in(context)).render());
    } else {
      response.putHeader("Content-Type", MEDIA_TYPE).end(Json.encodeToBuffer(this));
    }
  }

  /** Likewise, but a browser's form is read first, so that the page can give its text back. */
  public void sendAfterBody(RoutingContext context) {
    if (ErrorPage.isWantedBy(context.request())
        && context.request().method().equals(HttpMethod.POST)
        && context.get(Bodies.READ) == null) {
      context.put(Bodies.REFUSAL, this);
      context.next();
    } else {
      sendTo(context);
    }
  }
}
