package io.askwire.app.pages;

import io.askwire.app.http.Problem;
import io.askwire.app.http.UnsentForm;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Gives a browser a page where a script would get JSON. */
class ForBrowsers {
  private static final Pattern QUESTION =
      Pattern.compile("/question/(-?\\d+)(?:/answer/(\\d+))?/?");

  /** Mail links name the API's URL. The browser carries their fragment across the redirect. */
  @ServerRequestFilter(preMatching = true)
  Optional<Response> leadToPage(ContainerRequestContext request) {
    if (!wantsHtml(request) || !request.getMethod().matches("GET|HEAD")) {
      return Optional.empty();
    }
    Matcher post = QUESTION.matcher(request.getUriInfo().getPath());
    if (!post.matches()) {
      return Optional.empty();
    }
    String answer =
        Objects.requireNonNullElse(
            post.group(2),
            String.valueOf(request.getUriInfo().getQueryParameters().getFirst("answer")));
    return Optional.of(
        Html.goTo(
            "/thread/"
                + post.group(1)
                + (answer.matches("-?\\d+") ? "?answer=%1$s#answer-%1$s".formatted(answer) : "")));
  }

  @ServerResponseFilter
  void showProblem(
      ContainerRequestContext request, ContainerResponseContext response, RoutingContext context) {
    if (response.getEntity() instanceof Problem problem
        && problem.status() != 406
        && wantsHtml(request)) {
      response.setEntity(
          Templates.problem(problem, UnsentForm.in(context)).render(),
          null,
          MediaType.valueOf(Html.TYPE));
      response.getHeaders().putSingle("Content-Type", Html.TYPE);
    }
  }

  private static boolean wantsHtml(ContainerRequestContext request) {
    String accept = request.getHeaderString("Accept");
    return accept != null && accept.startsWith(MediaType.TEXT_HTML);
  }
}
