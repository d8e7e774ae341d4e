package io.askwire.app.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.netty.handler.codec.http.HttpResponseStatus;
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

  /** Ends a request that has not reached a resource. */
  public void sendTo(RoutingContext context) {
    context.request().resume();
    context
        .response()
        .setStatusCode(status)
        .putHeader("Content-Type", MEDIA_TYPE)
        .end(Json.encodeToBuffer(this));
  }
}
