package io.askwire.app.history;

import io.askwire.app.answer.AnswerView;
import io.askwire.app.http.JsonBody;
import io.askwire.app.http.Problem;
import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.PostId;
import io.askwire.app.question.QuestionView;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * The REST API for earlier versions, restoring and purging. Under {@code open}, a body's {@code
 * email} says who acts.
 */
@Path("/question")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "History")
@APIResponse(
    responseCode = "default",
    description = "Refused",
    content =
        @Content(mediaType = Problem.MEDIA_TYPE, schema = @Schema(implementation = Problem.class)))
public class HistoryResource {
  private final Posts posts;

  private final DeletedPosts deleted;
  private final Purges purges;
  private final HistoryViews views;
  private final Viewer viewer;

  HistoryResource(
      Posts posts, DeletedPosts deleted, Purges purges, HistoryViews views, Viewer viewer) {
    this.posts = posts;
    this.deleted = deleted;
    this.purges = purges;
    this.views = views;
    this.viewer = viewer;
  }

  @GET
  @Path("{id}/revision")
  @Operation(summary = "List a question's earlier versions, newest first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<RevisionView> ofQuestion(
      @RestPath long id, @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    return views.revisions(posts.read(PostId.ofQuestion(id)), PageRequest.parse(after, limit));
  }

  @GET
  @Path("{questionId}/answer/{id}/revision")
  @Operation(summary = "List an answer's earlier versions, newest first")
  @APIResponse(responseCode = "200", description = "OK")
  public Page<RevisionView> ofAnswer(
      @RestPath long questionId,
      @RestPath long id,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    return views.revisions(posts.read(new PostId(questionId, id)), PageRequest.parse(after, limit));
  }

  @POST
  @Path("{id}/restore")
  @Operation(summary = "Bring back a deleted question, with its answers")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<QuestionView> restoreQuestion(@RestPath long id, RoutingContext request) {
    deleted.restore(PostId.ofQuestion(id), actor(request));
    return views.question(id);
  }

  @POST
  @Path("{questionId}/answer/{id}/restore")
  @Operation(summary = "Bring back a deleted answer")
  @APIResponse(responseCode = "200", description = "OK")
  public RestResponse<AnswerView> restoreAnswer(
      @RestPath long questionId, @RestPath long id, RoutingContext request) {
    deleted.restore(new PostId(questionId, id), actor(request));
    return views.answer(questionId, id);
  }

  @POST
  @Path("{id}/purge")
  @Operation(summary = "Erase a live or deleted question for good; admins only")
  @APIResponse(responseCode = "204", description = "Purged")
  public void purgeQuestion(@RestPath long id, RoutingContext request) {
    purges.purge(PostId.ofQuestion(id), actor(request));
  }

  @POST
  @Path("{questionId}/answer/{id}/purge")
  @Operation(summary = "Erase a live or deleted answer for good; admins only")
  @APIResponse(responseCode = "204", description = "Purged")
  public void purgeAnswer(@RestPath long questionId, @RestPath long id, RoutingContext request) {
    purges.purge(new PostId(questionId, id), actor(request));
  }

  @POST
  @Path("{id}/revision/{revision}/purge")
  @Operation(summary = "Erase an earlier version of a question; admins only")
  @APIResponse(responseCode = "204", description = "Purged")
  public void purgeQuestionRevision(
      @RestPath long id, @RestPath long revision, RoutingContext request) {
    purges.purge(posts.read(PostId.ofQuestion(id)), revision, actor(request));
  }

  @POST
  @Path("{questionId}/answer/{id}/revision/{revision}/purge")
  @Operation(summary = "Erase an earlier version of an answer; admins only")
  @APIResponse(responseCode = "204", description = "Purged")
  public void purgeAnswerRevision(
      @RestPath long questionId,
      @RestPath long id,
      @RestPath long revision,
      RoutingContext request) {
    purges.purge(posts.read(new PostId(questionId, id)), revision, actor(request));
  }

  private String actor(RoutingContext request) {
    return viewer.actor(
        JsonBody.ifAnyIn(request).flatMap(body -> body.optional("email")).orElse(null));
  }
}
