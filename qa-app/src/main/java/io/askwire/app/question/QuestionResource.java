package io.askwire.app.question;

import io.askwire.app.answer.Acceptance;
import io.askwire.app.http.JsonBody;
import io.askwire.app.http.Problem;
import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.IdempotencyKey;
import io.askwire.app.post.Post;
import io.askwire.app.vote.Vote;
import io.askwire.app.vote.Votes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The REST API for questions. */
@Path("/question")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Questions")
@APIResponse(
    responseCode = "default",
    description = "Refused",
    content =
        @Content(mediaType = Problem.MEDIA_TYPE, schema = @Schema(implementation = Problem.class)))
public class QuestionResource {
  /** The answer to accept. */
  record Choice(@Schema(required = true) long answerId) {}

  private final Questions questions;
  private final QuestionLists lists;
  private final QuestionViews views;
  private final Votes votes;
  private final Acceptance acceptance;
  private final Viewer viewer;

  QuestionResource(
      Questions questions,
      QuestionLists lists,
      QuestionViews views,
      Votes votes,
      Acceptance acceptance,
      Viewer viewer) {
    this.questions = questions;
    this.lists = lists;
    this.views = views;
    this.votes = votes;
    this.acceptance = acceptance;
    this.viewer = viewer;
  }

  @POST
  @Operation(summary = "Ask a question")
  @APIResponse(
      responseCode = "201",
      description = "Created",
      content = @Content(schema = @Schema(implementation = QuestionView.class)))
  public Response ask(
      @Parameter(description = IdempotencyKey.DESCRIPTION) @HeaderParam(IdempotencyKey.HEADER)
          @Nullable String key,
      @Schema(implementation = QuestionDraft.class) JsonBody body) {
    return views.created(questions.add(QuestionDraft.from(body, viewer), key));
  }

  @GET
  @Operation(summary = "List questions, or search them, best first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<QuestionView> list(
      @Parameter(description = "Words in a question or its answers") @RestQuery @Nullable String q,
      @RestQuery @Nullable String tag,
      @Parameter(description = "true or false") @RestQuery @Nullable String unanswered,
      @Parameter(description = "newest, votes or activity") @RestQuery @Nullable String sort,
      @Parameter(description = PageRequest.AFTER) @RestQuery @Nullable String after,
      @Parameter(description = PageRequest.LIMIT) @RestQuery @Nullable String limit) {
    return views.page(Selection.parse(q, tag, unanswered, sort), PageRequest.parse(after, limit));
  }

  @GET
  @Path("similar")
  @Operation(summary = "List the questions that are most like a title")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<QuestionView> similar(@RestQuery @DefaultValue("") String title) {
    return views.page(lists.similarTo(title));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read a question with its answers")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<QuestionView> read(@RestPath long id) {
    return views.withAnswers(questions.read(id));
  }

  @PUT
  @Path("{id}")
  @Operation(summary = "Replace a question's title, text and tags")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<QuestionView> edit(
      @RestPath long id,
      @Parameter(description = Post.IF_MATCH) @HeaderParam("If-Match") @Nullable String ifMatch,
      @Schema(implementation = QuestionDraft.class) JsonBody body) {
    return views.withAnswers(questions.edit(id, QuestionDraft.from(body, viewer), ifMatch));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete a question and its answers")
  @APIResponse(responseCode = "204", description = "Deleted")
  public void delete(
      @RestPath long id,
      @Parameter(description = Post.IF_MATCH) @HeaderParam("If-Match") @Nullable String ifMatch) {
    questions.remove(id, ifMatch, question -> {});
  }

  @PUT
  @Path("{id}/vote")
  @Operation(summary = "Vote on a question")
  @APIResponse(responseCode = "200", description = "OK")
  public Vote.Counted vote(@RestPath long id, @Schema(implementation = Vote.class) JsonBody body) {
    Vote vote = Vote.from(body);
    votes.cast(questions.read(id), viewer.actor(vote.email()), vote.value());
    return new Vote.Counted(vote.value(), questions.read(id).score());
  }

  @PUT
  @Path("{id}/accepted")
  @Operation(summary = "Accept an answer, in place of any other")
  @APIResponse(responseCode = "204", description = "Accepted")
  public void accept(@RestPath long id, @Schema(implementation = Choice.class) JsonBody body) {
    acceptance.accept(questions.read(id), body.wholeNumber("answerId"));
  }

  @DELETE
  @Path("{id}/accepted")
  @Operation(summary = "Accept no answer")
  @APIResponse(responseCode = "204", description = "None is accepted")
  public void withdraw(@RestPath long id) {
    acceptance.withdraw(questions.read(id));
  }
}
