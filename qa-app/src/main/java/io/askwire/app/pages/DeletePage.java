package io.askwire.app.pages;

import io.askwire.app.answer.Answers;
import io.askwire.app.history.DeletedPosts;
import io.askwire.app.history.Posts;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import io.askwire.app.question.Question;
import io.askwire.app.question.Questions;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Deleting a post, after asking. */
@Path("/delete/{id}")
public class DeletePage {
  private final Questions questions;
  private final Answers answers;
  private final Posts posts;
  private final DeletedPosts deleted;
  private final Viewer viewer;
  private final Visitor visitor;

  DeletePage(
      Questions questions,
      Answers answers,
      Posts posts,
      DeletedPosts deleted,
      Viewer viewer,
      Visitor visitor) {
    this.questions = questions;
    this.answers = answers;
    this.posts = posts;
    this.deleted = deleted;
    this.viewer = viewer;
    this.visitor = visitor;
  }

  @GET
  public Response form(@RestPath long id, @RestQuery @Nullable Long answer) {
    PostId post = new PostId(id, answer);
    return visitor.signedIn(post.page("delete"), deleter -> ask(post, 200, null));
  }

  /**
   * Asks again if the post is no longer what was shown.
   *
   * @param answerCount how many answers the confirmation said would go too
   */
  @POST
  public Response delete(
      @RestPath long id,
      @RestQuery @Nullable Long answer,
      @RestForm @Nullable String etag,
      @RestForm @Nullable Long answerCount) {
    visitor.requireSignedIn();
    PostId post = new PostId(id, answer);
    try {
      if (answer == null) {
        questions.remove(id, etag, question -> requireNoFurtherAnswer(question, answerCount));
      } else {
        answers.remove(id, answer, etag);
      }
    } catch (Refusal refusal) {
      int status = refusal.problem().status();
      if (status == 412) {
        return ask(post, status, refusal.problem().detail());
      }
      if (status != 404 || deleted.find(post).isEmpty()) {
        throw refusal;
      }
    }
    return Html.goTo(answer == null ? post.page("deleted") : post.inThread());
  }

  private Response ask(PostId id, int status, @Nullable String warning) {
    if (posts.find(id).isEmpty() && deleted.find(id).isPresent()) {
      return Html.goTo(id.page("deleted"));
    }
    Post post = posts.read(id);
    viewer.requireMayChange(post.email);
    return Html.page(status, Templates.delete(questions.read(id.question()), post, warning));
  }

  private static void requireNoFurtherAnswer(Question question, @Nullable Long shown) {
    if (shown != null && question.answerCount > shown) {
      throw Refusal.of(412, "This question has got a new answer meanwhile.");
    }
  }
}
