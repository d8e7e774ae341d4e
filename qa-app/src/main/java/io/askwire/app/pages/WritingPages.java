package io.askwire.app.pages;

import io.askwire.app.answer.Answers;
import io.askwire.app.http.Problem;
import io.askwire.app.http.Refusal;
import io.askwire.app.markdown.Markdown;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Fields;
import io.askwire.app.post.Post;
import io.askwire.app.question.Questions;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Asking, answering, editing and deleting. {@code ?answer=} picks an answer over its question. */
@Path("/")
public class WritingPages {
  private final Questions questions;
  private final Answers answers;
  private final Viewer viewer;
  private final Visitor visitor;

  WritingPages(Questions questions, Answers answers, Viewer viewer, Visitor visitor) {
    this.questions = questions;
    this.answers = answers;
    this.viewer = viewer;
    this.visitor = visitor;
  }

  @GET
  @Path("ask")
  public Response askForm(
      @RestQuery @DefaultValue("") String title, @RestQuery @DefaultValue("") String tag) {
    return visitor.signedIn(
        "/ask", asker -> Html.page(Templates.editor(Editor.asking(title, tag))));
  }

  @POST
  @Path("ask")
  public Response ask(@BeanParam Typed typed) {
    return save(
        typed,
        () -> Editor.asking("", ""),
        () -> questions.add(typed.question(), typed.idempotencyKey()));
  }

  @POST
  @Path("answer/{id}")
  public Response answer(@RestPath long id, @BeanParam Typed typed) {
    return save(
        typed,
        () -> Editor.answering(id),
        () -> answers.add(id, typed.answer(), typed.idempotencyKey()));
  }

  @GET
  @Path("edit/{id}")
  public Response editForm(@RestPath long id, @RestQuery @Nullable Long answer) {
    return Html.page(Templates.editor(Editor.editing(changeable(id, answer))));
  }

  @POST
  @Path("edit/{id}")
  public Response edit(
      @RestPath long id, @RestQuery @Nullable Long answer, @BeanParam Typed typed) {
    return save(
        typed,
        () -> editorOrNewPost(id, answer),
        () ->
            answer == null
                ? questions.edit(id, typed.question(), typed.etag)
                : answers.edit(id, answer, typed.answer(), typed.etag));
  }

  @GET
  @Path("delete/{id}")
  public Response deleteForm(@RestPath long id, @RestQuery @Nullable Long answer) {
    Post post = changeable(id, answer);
    return Html.page(Templates.delete(questions.read(id), post, Html.action(post, "delete")));
  }

  @POST
  @Path("delete/{id}")
  public Response delete(
      @RestPath long id, @RestQuery @Nullable Long answer, @RestForm @Nullable String etag) {
    if (answer == null) {
      questions.remove(id, etag);
      return Html.goTo("/");
    }
    answers.remove(id, answer, etag);
    return Html.goTo("/thread/" + id);
  }

  /** A fragment, fetched while a text is typed. */
  @POST
  @Path("preview")
  public Response preview(@BeanParam Typed typed) {
    String text = Fields.storable("text", typed.text(), Fields.MAX_TEXT);
    return Response.ok(Markdown.toHtml(text), Html.TYPE).build();
  }

  private Post changeable(long id, @Nullable Long answer) {
    Post post = answer == null ? questions.read(id) : answers.read(id, answer);
    viewer.requireMayChange(post.email);
    return post;
  }

  /** What was typed for a post that is gone can be copied, or posted anew. */
  private Editor editorOrNewPost(long id, @Nullable Long answer) {
    try {
      return Editor.editing(changeable(id, answer));
    } catch (Refusal refusal) {
      if (refusal.problem().status() != 404) {
        throw refusal;
      }
      return answer == null ? Editor.asking("", "") : Editor.answering(id);
    }
  }

  private static Response save(Typed typed, Supplier<Editor> form, Supplier<Post> store) {
    try {
      return Html.goTo(Html.path(store.get()));
    } catch (Refusal refusal) {
      Problem problem = refusal.problem();
      return Html.page(problem.status(), Templates.editor(form.get().refused(typed, problem)));
    }
  }
}
