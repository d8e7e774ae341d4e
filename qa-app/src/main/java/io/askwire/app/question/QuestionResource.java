package io.askwire.app.question;

import io.askwire.app.http.JsonBody;
import io.askwire.app.http.Problem;
import io.askwire.app.post.Fields;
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
  private static final int MAX_PHRASE = 200;

  private final Questions questions;
  private final Settings settings;

  QuestionResource(Questions questions, Settings settings) {
    this.questions = questions;
    this.settings = settings;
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
    QuestionView question = questions.add(QuestionDraft.from(body), key);
    return Response.created(settings.link("/question/" + question.id())).entity(question).build();
  }

  @GET
  @Operation(summary = "List or search questions, newest first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<QuestionView> list(
      @Parameter(description = "A phrase in the title or the text") @RestQuery @Nullable String q,
      @Parameter(description = PageRequest.AFTER) @RestQuery @Nullable String after,
      @Parameter(description = PageRequest.LIMIT) @RestQuery @Nullable String limit) {
    String phrase = q == null ? "" : Fields.storable("q", q.strip(), MAX_PHRASE);
    return questions.newestFirst(phrase, PageRequest.parse(after, limit));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Read a question with its answers")
  @APIResponse(responseCode = "200", description = "OK")
  public QuestionView read(@RestPath long id) {
    return questions.read(id);
  }

  @PUT
  @Path("{id}")
  @Operation(summary = "Replace a question's email, title and text")
  @APIResponse(responseCode = "200", description = "OK")
  public QuestionView edit(
      @RestPath long id, @Schema(implementation = QuestionDraft.class) JsonBody body) {
    return questions.edit(id, QuestionDraft.from(body));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete a question and its answers")
  @APIResponse(responseCode = "204", description = "Deleted")
  public void delete(@RestPath long id) {
    questions.remove(id);
  }
}
