package io.askwire.app.pages;

import io.askwire.app.answer.Acceptance;
import io.askwire.app.answer.Answers;
import io.askwire.app.history.DeletedPost;
import io.askwire.app.history.DeletedPosts;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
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
import java.util.List;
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

  private final DeletedPosts deleted;

  ThreadPage(
      DeletedPosts deleted,
      Questions questions,
      Answers answers,
      Votes votes,
      Acceptance acceptance,
      Readings readings,
      Visitor visitor) {
    this.deleted = deleted;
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
    List<Question> found = questions.read(List.of(id));
    if (found.isEmpty()) {
      return DeletedPages.page(404, PostId.ofQuestion(id), deleted);
    }
    Question question = found.get(0);
    AnswerPage shown = AnswerPage.read(answers, id, page, answer);
    Reading reading =
        readings.forPage(Stream.<Post>concat(Stream.of(question), shown.items().stream()).toList());
    List<DeletedPost> gone =
        deleted.answersTo(id).stream().filter(post -> !post.questionIsGone()).toList();
    return Html.page(
        Templates.thread(
            question,
            shown,
            DeletedPages.Row.of(gone, deleted),
            reading,
            visitor.choices(),
            Editor.answering(id, Typed.fresh("", "", ""))));
  }

  @POST
  @Path("vote")
  public Response vote(@RestPath long id, @RestForm @Nullable Long answer, @RestForm long value) {
    Post post = answer == null ? questions.read(id) : answers.read(id, answer);
    return visitor.signedIn(
        post.postId().page("thread"),
        voter -> {
          votes.cast(post, voter, value);
          return Html.goTo(post.postId().inThread());
        });
  }

  /** Without an answer, none is accepted any more. */
  @POST
  @Path("accept")
  public Response accept(@RestPath long id, @RestForm @Nullable Long answer) {
    visitor.requireSignedIn();
    Question question = questions.read(id);
    if (answer == null) {
      acceptance.withdraw(question);
      return Html.goTo(question.postId().inThread());
    }
    acceptance.accept(question, answer);
    return Html.goTo(new PostId(id, answer).inThread());
  }
}
