package io.askwire.app.pages;

import io.askwire.app.history.DeletedPost;
import io.askwire.app.history.DeletedPosts;
import io.askwire.app.history.Posts;
import io.askwire.app.history.Purges;
import io.askwire.app.history.Revisions;
import io.askwire.app.http.Refusal;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Deleted posts: reading one's own, restoring, and an admin's purge. */
@Path("/")
public class DeletedPages {
  private final DeletedPosts deleted;
  private final Posts posts;
  private final Purges purges;
  private final Revisions revisions;
  private final Viewer viewer;
  private final Visitor visitor;

  public record Row(DeletedPost deleted, boolean mayRestore) {
    static List<Row> of(List<DeletedPost> posts, DeletedPosts rights) {
      return posts.stream().map(post -> new Row(post, rights.mayRestore(post))).toList();
    }
  }

  DeletedPages(
      DeletedPosts deleted,
      Posts posts,
      Purges purges,
      Revisions revisions,
      Viewer viewer,
      Visitor visitor) {
    this.revisions = revisions;
    this.deleted = deleted;
    this.posts = posts;
    this.purges = purges;
    this.viewer = viewer;
    this.visitor = visitor;
  }

  @GET
  @Path("deleted")
  public Response list(@RestQuery @Nullable String after) {
    return visitor.signedIn(
        "/deleted",
        me -> {
          Stretch<DeletedPost> found = deleted.visible(PageRequest.parse(after, null));
          return Html.page(
              Templates.deleted(
                  "Deleted posts", false, Row.of(found.items(), deleted), found.nextAfter()));
        });
  }

  @GET
  @Path("deleted/{id}")
  public Response show(@RestPath long id, @RestQuery @Nullable Long answer) {
    PostId post = new PostId(id, answer);
    return posts.find(post).isPresent() ? Html.goTo(post.inThread()) : page(200, post, deleted);
  }

  /** The post, and of a question the visitor's own answers, as far as they may read them. */
  static Response page(int status, PostId id, DeletedPosts deleted) {
    DeletedPost post = deleted.find(id).orElseThrow(() -> Refusal.notFound(id.toString()));
    List<DeletedPost> shown = new ArrayList<>(deleted.mayRead(post) ? List.of(post) : List.of());
    if (id.answer() == null) {
      shown.addAll(deleted.answersTo(id.question()));
    }
    String heading = "This " + id.kind() + " has been " + (post.purged() ? "purged" : "deleted");
    return Html.page(status, Templates.deleted(heading, true, Row.of(shown, deleted), null));
  }

  @POST
  @Path("restore/{id}")
  public Response restore(@RestPath long id, @RestQuery @Nullable Long answer) {
    PostId post = new PostId(id, answer);
    return visitor.signedIn(
        post.page("deleted"),
        me -> {
          deleted.restore(post, me);
          return Html.goTo(post.inThread());
        });
  }

  @GET
  @Path("purge/{id}")
  public Response purgeForm(
      @RestPath long id, @RestQuery @Nullable Long answer, @RestQuery @Nullable Long revision) {
    purges.requireAdmin(viewer.actorIfKnown(null));
    PostId post = new PostId(id, answer);
    Optional<Content> live = posts.find(post).map(Post::content);
    Content content =
        revision != null
            ? revisions.read(posts.read(post), revision).content()
            : live.or(() -> deleted.find(post).map(DeletedPost::content))
                .orElseThrow(() -> Refusal.notFound(post.toString()));
    return Html.page(Templates.purge(post, revision, content, live.isPresent()));
  }

  @POST
  @Path("purge/{id}")
  public Response purge(
      @RestPath long id, @RestQuery @Nullable Long answer, @RestForm @Nullable Long revision) {
    PostId post = new PostId(id, answer);
    if (revision == null) {
      purges.purge(post, viewer.actorIfKnown(null));
      return Html.goTo(post.page("deleted"));
    }
    purges.purge(posts.read(post), revision, viewer.actorIfKnown(null));
    return Html.goTo(post.page("history"));
  }
}
