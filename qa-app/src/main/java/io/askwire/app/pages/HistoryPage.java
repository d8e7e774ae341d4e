package io.askwire.app.pages;

import io.askwire.app.history.Comparison;
import io.askwire.app.history.Posts;
import io.askwire.app.history.Revision;
import io.askwire.app.history.Revisions;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.People;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A post's versions, what each changed, and the way back to one. */
@Path("/history/{id}")
public class HistoryPage {
  private static final String PER_PAGE = "10";

  private final Posts posts;
  private final Revisions revisions;
  private final People people;

  /**
   * One version, newest first.
   *
   * @param revision null for the current one
   * @param content null if it has been purged
   * @param changes null if the version before it is not known
   * @param writer null if that is not known
   */
  public record Version(
      @Nullable Long revision,
      @Nullable Content content,
      @Nullable Comparison changes,
      boolean isFirst,
      @Nullable String writer,
      Instant at) {}

  HistoryPage(Posts posts, Revisions revisions, People people) {
    this.posts = posts;
    this.revisions = revisions;
    this.people = people;
  }

  /** A page ends before its oldest revision, which it needs only to compare with. */
  @GET
  public Response show(
      @RestPath long id, @RestQuery @Nullable Long answer, @RestQuery @Nullable String after) {
    Post post = posts.read(new PostId(id, answer));
    PageRequest request = PageRequest.parse(after, PER_PAGE);
    Stretch<Revision> found = revisions.newestFirst(post, request);
    Map<String, String> names =
        people.namesOf(
            Stream.concat(Stream.of(post.email), Revision.peopleIn(found.items()).stream())
                .toList());

    List<Version> versions = new ArrayList<>();
    Long revision = request.after().orElse(null);
    Content content = revision == null ? post.content() : revisions.read(post, revision).content();
    for (Revision earlier : found.items()) {
      Content before = earlier.content();
      Comparison changes =
          before == null || content == null ? null : Comparison.of(before, content);
      versions.add(
          new Version(
              revision,
              content,
              changes,
              false,
              names.get(earlier.replacedBy()),
              earlier.replacedAt()));
      revision = earlier.id();
      content = before;
    }
    if (found.nextAfter() == null) {
      versions.add(
          new Version(revision, content, null, true, names.get(post.email), post.createdAt));
    }
    String title = posts.read(PostId.ofQuestion(id)).content().title();
    return Html.page(Templates.history(post, title, versions, found.nextAfter()));
  }

  /** Bringing a version back is an edit like any other, so the current one is kept too. */
  @POST
  public Response bringBack(
      @RestPath long id,
      @RestQuery @Nullable Long answer,
      @RestForm long revision,
      @RestForm @Nullable String etag) {
    Post post = posts.read(new PostId(id, answer));
    Content content = revisions.read(post, revision).content();
    if (content == null) {
      throw Refusal.of(410, "That version has been purged.");
    }
    posts.edit(post.postId(), content, content.equals(post.content()) ? null : etag);
    return Html.goTo(post.postId().inThread());
  }
}
