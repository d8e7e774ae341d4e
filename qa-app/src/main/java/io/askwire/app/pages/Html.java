package io.askwire.app.pages;

import io.askwire.app.post.Post;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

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

  /** Goes to a post that has been saved, and tells the script there to drop that form's draft. */
  static Response goToSaved(Post post, @Nullable String formKey) {
    Response.ResponseBuilder response = Response.fromResponse(goTo(post.postId().inThread()));
    if (formKey != null && formKey.matches("[\\w-]{1,64}")) {
      response.header(
          "Set-Cookie", "askwire_saved=" + formKey + "; Path=/; Max-Age=86400; SameSite=Lax");
    }
    return response.build();
  }
}
