package io.askwire.app.following;

import io.askwire.app.person.Viewer;
import io.askwire.app.question.Questions;
import io.askwire.app.tag.TagNames;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The REST API for following and muting. Under {@code open}, {@code ?email=} says for whom. */
@Path("/subscription")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Following and muting")
public class SubscriptionResource {
  private final Subscriptions subscriptions;
  private final Questions questions;
  private final Viewer viewer;

  SubscriptionResource(Subscriptions subscriptions, Questions questions, Viewer viewer) {
    this.subscriptions = subscriptions;
    this.questions = questions;
    this.viewer = viewer;
  }

  @GET
  @Operation(summary = "List what you follow and have muted")
  public Choices list(@RestQuery @Nullable String email) {
    return subscriptions.of(viewer.actor(email));
  }

  @PUT
  @Path("follow/question/{id}")
  @Operation(summary = "Be mailed a question's new answers")
  public void followQuestion(@RestPath long id, @RestQuery @Nullable String email) {
    subscriptions.follow(viewer.actor(email), Topic.ofQuestion(id));
  }

  @DELETE
  @Path("follow/question/{id}")
  public void unfollowQuestion(@RestPath long id, @RestQuery @Nullable String email) {
    subscriptions.unfollow(viewer.actor(email), Topic.ofQuestion(id));
  }

  @PUT
  @Path("follow/tag/{tag}")
  @Operation(summary = "Be mailed a tag's new questions")
  public void followTag(@RestPath String tag, @RestQuery @Nullable String email) {
    subscriptions.follow(viewer.actor(email), Topic.ofTag(TagNames.checked("tag", tag)));
  }

  @DELETE
  @Path("follow/tag/{tag}")
  public void unfollowTag(@RestPath String tag, @RestQuery @Nullable String email) {
    subscriptions.unfollow(viewer.actor(email), Topic.ofTag(tag));
  }

  @PUT
  @Path("mute/question/{id}")
  @Operation(summary = "Get no mail about a question")
  public void muteQuestion(@RestPath long id, @RestQuery @Nullable String email) {
    subscriptions.mute(viewer.actor(email), Topic.ofQuestion(questions.read(id).id));
  }

  @DELETE
  @Path("mute/question/{id}")
  public void unmuteQuestion(@RestPath long id, @RestQuery @Nullable String email) {
    subscriptions.unmute(viewer.actor(email), Topic.ofQuestion(id));
  }

  @PUT
  @Path("mute/tag/{tag}")
  @Operation(summary = "Get no mail about questions with a tag")
  public void muteTag(@RestPath String tag, @RestQuery @Nullable String email) {
    subscriptions.mute(viewer.actor(email), Topic.ofTag(TagNames.checked("tag", tag)));
  }

  @DELETE
  @Path("mute/tag/{tag}")
  public void unmuteTag(@RestPath String tag, @RestQuery @Nullable String email) {
    subscriptions.unmute(viewer.actor(email), Topic.ofTag(tag));
  }

  @PUT
  @Path("mute/all")
  @Operation(summary = "Get no mail at all")
  public void muteAll(@RestQuery @Nullable String email) {
    subscriptions.mute(viewer.actor(email), Topic.ALL);
  }

  @DELETE
  @Path("mute/all")
  public void unmuteAll(@RestQuery @Nullable String email) {
    subscriptions.unmute(viewer.actor(email), Topic.ALL);
  }
}
