package io.askwire.app.pages;

import io.askwire.app.history.Comparison;
import io.askwire.app.history.Merge;
import io.askwire.app.history.Posts;
import io.askwire.app.history.Revisions;
import io.askwire.app.http.Problem;
import io.askwire.app.http.Refusal;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import io.askwire.app.tag.TagNames;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Editing a post. {@code ?answer=} picks an answer over its question. */
@Path("/edit/{id}")
public class EditPage {
  private final Posts posts;
  private final Revisions revisions;
  private final Viewer viewer;
  private final Visitor visitor;

  EditPage(Posts posts, Revisions revisions, Viewer viewer, Visitor visitor) {
    this.posts = posts;
    this.revisions = revisions;
    this.viewer = viewer;
    this.visitor = visitor;
  }

  @GET
  public Response form(@RestPath long id, @RestQuery @Nullable Long answer) {
    PostId wanted = new PostId(id, answer);
    return visitor.signedIn(
        wanted.page("edit"),
        editor -> {
          Post post = changeable(wanted);
          return Html.page(
              Templates.editor(
                  Editor.editing(post, Typed.of(post.content(), post.etag(), post.etag()), null)));
        });
  }

  @POST
  public Response save(
      @RestPath long id, @RestQuery @Nullable Long answer, @BeanParam Typed typed) {
    visitor.requireSignedIn();
    PostId wanted = new PostId(id, answer);
    while (true) {
      try {
        return mergeAndSave(changeable(wanted), typed);
      } catch (Refusal refusal) {
        // A 412 is a further edit between the merge and the save.
        if (refusal.problem().status() != 412) {
          return Html.page(
              refusal.problem().status(), Templates.editor(again(wanted, typed, refusal)));
        }
      }
    }
  }

  private Response mergeAndSave(Post post, Typed typed) {
    Optional<Content> base =
        typed.etag == null ? Optional.of(post.content()) : revisions.contentAt(post, typed.etag);
    Merge merge = Merge.of(base, typed.content(post.postId()), post.content());
    if (merge.conflicts().isEmpty()) {
      return Html.goToSaved(posts.edit(post.postId(), merge.content(), post.etag()), typed.key);
    }
    // Only someone who is shown the newer version moves on to its ETag.
    Typed merged = Typed.of(merge.content(), post.etag(), String.valueOf(typed.etag));
    merged.key = Objects.requireNonNullElse(typed.key, merged.key);
    String detail =
        "%s changed the %s after this form was opened."
            .formatted(
                viewer.is(Objects.toString(post.lastEditor(), ""))
                    ? "Another edit of yours"
                    : "Somebody else",
                String.join(" and the ", merge.conflicts()));
    Comparison theirs = Comparison.of(base.orElse(merge.content()), post.content());
    return Html.page(
        412,
        Templates.editor(
            Editor.editing(post, merged, theirs).refused(Problem.of(412, detail, null))));
  }

  /** What was typed for a post that is gone can be copied, or posted anew. */
  private Editor again(PostId wanted, Typed typed, Refusal refusal) {
    if (refusal.problem().status() == 403) {
      throw refusal;
    }
    return posts
        .find(wanted)
        .map(post -> Editor.editing(post, typed, changesSinceBegun(post, typed)))
        .or(
            () ->
                posts
                    .find(PostId.ofQuestion(wanted.question()))
                    .map(question -> Editor.answering(question.id, typed)))
        .orElseGet(() -> Editor.asking(typed))
        .refused(refusal.problem());
  }

  private @Nullable Comparison changesSinceBegun(Post post, Typed typed) {
    if (typed.began == null || typed.began.equals(typed.etag)) {
      return null;
    }
    Content mine = new Content(typed.title, typed.lines(), TagNames.split(typed.tags));
    return Comparison.of(revisions.contentAt(post, typed.began).orElse(mine), post.content());
  }

  private Post changeable(PostId id) {
    Post post = posts.read(id);
    viewer.requireMayChange(post.email);
    return post;
  }
}
