package io.askwire.app.reader;

import io.askwire.app.person.Viewer;
import io.askwire.app.post.Post;
import io.askwire.app.vote.Votes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The viewer's side of some posts, fetched for all of them at once. */
public record Reading(Viewer viewer, Map<String, String> names, Votes.Ballot ballot) {

  public @Nullable String address(Post post) {
    return viewer.maySeeAddress(post.email) ? post.email : null;
  }

  public @Nullable String author(Post post) {
    return names.get(post.email);
  }

  /** Null unless someone other than the author is known to have made the last edit. */
  public @Nullable String otherEditor(Post post) {
    String editor = post.lastEditor();
    return editor == null || editor.isEmpty() || editor.equalsIgnoreCase(post.email)
        ? null
        : names.get(editor);
  }

  public int vote(Post post) {
    return ballot.on(post);
  }

  /** Null when nobody is signed in. */
  public @Nullable Integer myVote(Post post) {
    return viewer.person().isPresent() ? vote(post) : null;
  }

  public boolean isOwn(Post post) {
    return viewer.is(post.email);
  }

  public boolean mayChange(Post post) {
    return viewer.mayChange(post.email);
  }
}
