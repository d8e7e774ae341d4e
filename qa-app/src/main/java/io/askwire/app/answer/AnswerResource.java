package io.askwire.app.answer;

import io.askwire.app.http.JsonBody;
import io.askwire.app.http.Problem;
import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.IdempotencyKey;
import io.askwire.app.post.Post;
import io.askwire.app.reader.Reading;
import io.askwire.app.reader.Readings;
import io.askwire.app.settings.Settings;
import io.askwire.app.vote.Vote;
import io.askwire.app.vote.Votes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.List;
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

/** The REST API for a question's answers. */
@Path("/question/{questionId}/answer")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Answers")
@APIResponse(
    responseCode = "default",
    description = "Refused",
    content =
        @Content(mediaType = Problem.MEDIA_TYPE, schema = @Schema(implementation = Problem.class)))
public class AnswerResource {
  private final Answers answers;
  private final Votes votes;
  private final Readings readings;
  private final Viewer viewer;
  private final Settings settings;

  AnswerResource(
      Answers answers, Votes votes, Readings readings, Viewer viewer, Settings settings) {
    this.answers = answers;
    this.votes = votes;
    this.readings = readings;
    this.viewer = viewer;
    this.settings = settings;
  }

  @POST
  @Operation(summary = "Answer a question")
  @APIResponse(
      responseCode = "201",
      description = "Created",
      content = @Content(schema = @Schema(implementation = AnswerView.class)))
  public Response answer(
      @RestPath long questionId,
      @Parameter(description = IdempotencyKey.DESCRIPTION) @HeaderParam(IdempotencyKey.HEADER)
          @Nullable String key,
      @Schema(implementation = AnswerDraft.class) JsonBody body) {
    Answer answer = answers.add(questionId, AnswerDraft.from(body, viewer), key);
    AnswerView view = AnswerView.of(answer, readings.forOwnNewPost());
    return Response.created(settings.link("/question/" + questionId + "/answer/" + answer.id))
        .header("ETag", view.etag())
        .entity(view)
        .build();
  }

  @GET
  @Operation(summary = "List a question's answers, oldest first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<AnswerView> list(
      @RestPath long questionId,
      @Parameter(description = PageRequest.AFTER) @RestQuery @Nullable String after,
      @Parameter(description = PageRequest.LIMIT) @RestQuery @Nullable String limit) {
    PageRequest request = PageRequest.parse(after, limit);
    Stretch<Answer> found = answers.oldestFirst(questionId, request);
    if (found.items().isEmpty()) {
      answers.requireQuestion(questionId);
    }
    Reading reading = readings.forApi(found.items());
    URI list = settings.link("/question/" + questionId + "/answer");
    return request.page(found, answer -> AnswerView.of(answer, reading), list);
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read an answer")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<AnswerView> read(@RestPath long questionId, @RestPath long id) {
    return shown(answers.read(questionId, id));
  }

  @PUT
  @Path("{id}")
  @Operation(summary = "Replace an answer's text")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<AnswerView> edit(
      @RestPath long questionId,
      @RestPath long id,
      @Parameter(description = Post.IF_MATCH) @HeaderParam("If-Match") @Nullable String ifMatch,
      @Schema(implementation = AnswerDraft.class) JsonBody body) {
    return shown(answers.edit(questionId, id, AnswerDraft.from(body, viewer), ifMatch));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete an answer")
  @APIResponse(responseCode = "204", description = "Deleted")
  public void delete(
      @RestPath long questionId,
      @RestPath long id,
      @Parameter(description = Post.IF_MATCH) @HeaderParam("If-Match") @Nullable String ifMatch) {
    answers.remove(questionId, id, ifMatch);
  }

  @PUT
  @Path("{id}/vote")
  @Operation(summary = "Vote on an answer")
  @APIResponse(responseCode = "200", description = "OK")
  public Vote.Counted vote(
      @RestPath long questionId,
      @RestPath long id,
      @Schema(implementation = Vote.class) JsonBody body) {
    Vote vote = Vote.from(body);
    votes.cast(answers.read(questionId, id), viewer.actor(vote.email()), vote.value());
    return new Vote.Counted(vote.value(), answers.read(questionId, id).score());
  }

  private RestResponse<AnswerView> shown(Answer answer) {
    return AnswerView.of(answer, readings.forApi(List.of(answer))).withEtag();
  }
}
