package io.askwire.app.http;

import io.askwire.app.database.Failure;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns whatever a resource throws into a {@link Problem}. */
class ProblemResponses {
  private static final Logger LOG = Logger.getLogger(ProblemResponses.class);
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(30);

  private volatile Instant nextWarning = Instant.MIN;

  @ServerExceptionMapper
  Response refused(Refusal refusal) {
    return respond(refusal.problem()).build();
  }

  @ServerExceptionMapper
  Response unmatched(WebApplicationException thrown, HttpServerRequest request) {
    int status = thrown.getResponse().getStatus();
    String detail =
        switch (status) {
          case 404 -> "There is nothing at %s.".formatted(request.path());
          case 405 -> "%s does not take %s.".formatted(request.path(), request.method());
          case 406 -> "The response is application/json, which the Accept header rules out.";
          default -> String.valueOf(thrown.getMessage());
        };
    return respond(Problem.of(status, detail, null)).build();
  }

  @ServerExceptionMapper
  Response failed(Exception thrown, HttpServerRequest request) {
    return switch (Failure.of(thrown)) {
      case AWAY, LOGIN_REFUSED -> unavailable("The database is unavailable.", thrown);
      case CONTENDED ->
          unavailable("Another transaction holds a lock that this request needs.", thrown);
      case PARENT_MISSING, DUPLICATE, OTHER -> {
        LOG.errorf(thrown, "%s %s failed", request.method(), request.path());
        yield respond(Problem.of(500, "The request failed; qa-app's log has the cause.", null))
            .build();
      }
    };
  }

  private Response unavailable(String detail, Exception thrown) {
    Instant now = Instant.now();
    if (now.isAfter(nextWarning)) {
      nextWarning = now.plus(BETWEEN_WARNINGS);
      LOG.warnf("%s Answering 503 while that lasts: %s", detail, Failure.reason(thrown));
    }
    return respond(Problem.of(503, detail + " Try again shortly.", null))
        .header("Retry-After", 1)
        .build();
  }

  private static Response.ResponseBuilder respond(Problem problem) {
    return Response.status(problem.status()).type(Problem.MEDIA_TYPE).entity(problem);
  }
}
