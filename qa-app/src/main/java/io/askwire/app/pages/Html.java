package io.askwire.app.pages;

import io.askwire.app.answer.Answer;
import io.askwire.app.post.Post;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.core.Response;

/** The responses of pages. */
final class Html {
  static final String TYPE = "text/html; charset=utf-8";

  private Html() {}

  static Response page(TemplateInstance page) {
    return page(200, page);
  }

  static Response page(int status, TemplateInstance page) {
    return Response.status(status).type(TYPE).entity(page.render()).build();
  }

  /** A bare path, which {@code Response.seeOther} would complete from the Host header. */
  static Response goTo(String path) {
    return Response.status(303).header("Location", path).build();
  }

  static String action(Post post, String verb) {
    return post instanceof Answer answer
        ? "/%s/%s?answer=%s".formatted(verb, answer.questionId, answer.id)
        : "/%s/%s".formatted(verb, post.id);
  }

  static String path(Post post) {
    return post instanceof Answer answer
        ? "/thread/%1$s?answer=%2$s#answer-%2$s".formatted(answer.questionId, answer.id)
        : "/thread/" + post.id;
  }
}
