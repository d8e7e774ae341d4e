package io.askwire.app.pages;

import io.askwire.app.history.Comparison;
import io.askwire.app.http.Problem;
import io.askwire.app.post.Post;
import io.askwire.app.question.Question;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a post is written.
 *
 * @param editing the stored post, when it is being edited
 * @param problem why the form has come back
 */
public record Editor(
    String action,
    boolean forQuestion,
    Typed typed,
    @Nullable Editing editing,
    @Nullable Problem problem) {
  /**
   * A stored post that is being edited.
   *
   * @param theirChanges set if somebody else has saved it since the edit began
   */
  public record Editing(Post post, @Nullable Comparison theirChanges) {}

  static Editor asking(Typed typed) {
    return new Editor("/ask", true, typed, null, null);
  }

  static Editor answering(long questionId, Typed typed) {
    return new Editor("/answer/" + questionId, false, typed, null, null);
  }

  static Editor editing(Post post, Typed typed, @Nullable Comparison theirChanges) {
    return new Editor(
        post.postId().page("edit"),
        post instanceof Question,
        typed,
        new Editing(post, theirChanges),
        null);
  }

  Editor refused(Problem cause) {
    return new Editor(action, forQuestion, typed, editing, cause);
  }

  public String heading() {
    if (editing != null) {
      return "Edit the " + editing.post.kind();
    }
    return forQuestion ? "Ask a question" : "Your answer";
  }
}
