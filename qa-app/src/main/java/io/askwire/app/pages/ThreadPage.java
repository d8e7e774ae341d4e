package io.askwire.app.pages;

import io.askwire.app.answer.Acceptance;
import io.askwire.app.answer.Answers;
import io.askwire.app.post.Post;
import io.askwire.app.question.Question;
import io.askwire.app.question.Questions;
import io.askwire.app.reader.Reading;
import io.askwire.app.reader.Readings;
import io.askwire.app.vote.Votes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A question with its answers, and the buttons beside them. */
@Path("/thread/{id}")
public class ThreadPage {
  private final Questions questions;
  private final Answers answers;
  private final Votes votes;
  private final Acceptance acceptance;
  private final Readings readings;
  private final Visitor visitor;

  ThreadPage(
      Questions questions,
      Answers answers,
      Votes votes,
      Acceptance acceptance,
      Readings readings,
      Visitor visitor) {
    this.questions = questions;
    this.answers = answers;
    this.votes = votes;
    this.acceptance = acceptance;
    this.readings = readings;
    this.visitor = visitor;
  }

  @GET
  public Response show(
      @RestPath long id, @RestQuery @DefaultValue("1") int page, @RestQuery @Nullable Long answer) {
    Question question = questions.read(id);
    AnswerPage shown = AnswerPage.read(answers, id, page, answer);
    Reading reading =
        readings.forPage(Stream.<Post>concat(Stream.of(question), shown.items().stream()).toList());
    return Html.page(
        Templates.thread(question, shown, reading, visitor.choices(), Editor.answering(id)));
  }

  @POST
  @Path("vote")
  public Response vote(@RestPath long id, @RestForm @Nullable Long answer, @RestForm long value) {
    Post post = answer == null ? questions.read(id) : answers.read(id, answer);
    return visitor.signedIn(
        "/thread/" + id,
        voter -> {
          votes.cast(post, voter, value);
          return Html.goTo(Html.path(post));
        });
  }

  /** Without an answer, none is accepted any more. */
  @POST
  @Path("accept")
  public Response accept(@RestPath long id, @RestForm @Nullable Long answer) {
    Question question = questions.read(id);
    if (answer == null) {
      acceptance.withdraw(question);
      return Html.goTo(Html.path(question));
    }
    acceptance.accept(question, answer);
    return Html.goTo(Html.path(answers.read(id, answer)));
  }
}
