package io.askwire.app.pages;

import io.askwire.app.answer.Answers;
import io.askwire.app.http.Problem;
import io.askwire.app.http.Refusal;
import io.askwire.app.markdown.Markdown;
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
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/** Asking and answering. */
@Path("/")
public class WritingPages {
  private final Questions questions;
  private final Answers answers;
  private final Visitor visitor;

  WritingPages(Questions questions, Answers answers, Visitor visitor) {
    this.questions = questions;
    this.answers = answers;
    this.visitor = visitor;
  }

  @GET
  @Path("ask")
  public Response askForm(
      @RestQuery @DefaultValue("") String title, @RestQuery @DefaultValue("") String tag) {
    return visitor.signedIn(
        (title + tag).isEmpty()
            ? "/ask"
            : "/ask?title=" + Formats.inUrl(title) + "&tag=" + Formats.inUrl(tag),
        asker -> Html.page(Templates.editor(Editor.asking(Typed.fresh(title, "", tag)))));
  }

  @POST
  @Path("ask")
  public Response ask(@BeanParam Typed typed) {
    return save(
        Editor.asking(typed), () -> questions.add(typed.question(), typed.idempotencyKey()));
  }

  @POST
  @Path("answer/{id}")
  public Response answer(@RestPath long id, @BeanParam Typed typed) {
    return save(
        Editor.answering(id, typed), () -> answers.add(id, typed.answer(), typed.idempotencyKey()));
  }

  /** A fragment, fetched while a text is typed. */
  @POST
  @Path("preview")
  public Response preview(@BeanParam Typed typed) {
    String text = Fields.storable("text", typed.lines(), Fields.MAX_TEXT);
    return Response.ok(Markdown.toHtml(text), Html.TYPE).build();
  }

  /** An answer to a question that is gone can become a question of its own. */
  private Response save(Editor form, Supplier<Post> store) {
    visitor.requireSignedIn();
    try {
      return Html.goToSaved(store.get(), form.typed().key);
    } catch (Refusal refusal) {
      Problem problem = refusal.problem();
      Editor again = problem.status() == 404 ? Editor.asking(form.typed()) : form;
      return Html.page(problem.status(), Templates.editor(again.refused(problem)));
    }
  }
}
