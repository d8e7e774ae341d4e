package io.askwire.app.answer;

import io.askwire.app.http.JsonBody;
import io.askwire.app.http.Problem;
import io.askwire.app.post.IdempotencyKey;
import io.askwire.app.post.Page;
import io.askwire.app.post.PageRequest;
import io.askwire.app.settings.Settings;
import jakarta.ws.rs.DELETE;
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
  private final Settings settings;

  AnswerResource(Answers answers, Settings settings) {
    this.answers = answers;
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
    AnswerView answer = answers.add(questionId, AnswerDraft.from(body), key);
    return Response.created(settings.link("/question/" + questionId + "/answer/" + answer.id()))
        .entity(answer)
        .build();
  }

  @GET
  @Operation(summary = "List a question's answers, oldest first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<AnswerView> list(
      @RestPath long questionId,
      @Parameter(description = PageRequest.AFTER) @RestQuery @Nullable String after,
      @Parameter(description = PageRequest.LIMIT) @RestQuery @Nullable String limit) {
    return answers.browse(questionId, PageRequest.parse(after, limit));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read an answer")
  @APIResponse(responseCode = "200", description = "OK")
  public AnswerView read(@RestPath long questionId, @RestPath long id) {
    return answers.read(questionId, id);
  }

  @PUT
  @Path("{id}")
  @Operation(summary = "Replace an answer's email and text")
  @APIResponse(responseCode = "200", description = "OK")
  public AnswerView edit(
      @RestPath long questionId,
      @RestPath long id,
      @Schema(implementation = AnswerDraft.class) JsonBody body) {
    return answers.edit(questionId, id, AnswerDraft.from(body));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete an answer")
  @APIResponse(responseCode = "204", description = "Deleted")
  public void delete(@RestPath long questionId, @RestPath long id) {
    answers.remove(questionId, id);
  }
}
