package io.askwire.app.pages;

import io.askwire.app.http.Problem;
import io.askwire.app.post.Post;
import io.askwire.app.question.Question;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a post is written.
 *
 * @param original the stored post, when it is being edited
 * @param problem why the form has come back
 */
public record Editor(
    String action,
    String back,
    boolean forQuestion,
    String title,
    String text,
    String tags,
    @Nullable Post original,
    String etag,
    @Nullable Problem problem) {

  static Editor asking(String title, String tags) {
    return new Editor("/ask", "/", true, title, "", tags, null, "", null);
  }

  static Editor answering(long questionId) {
    return new Editor(
        "/answer/" + questionId, "/thread/" + questionId, false, "", "", "", null, "", null);
  }

  static Editor editing(Post post) {
    String action = Html.action(post, "edit");
    return post instanceof Question question
        ? new Editor(
            action,
            Html.path(post),
            true,
            question.shownTitle(),
            post.text,
            String.join(" ", question.tagNames()),
            post,
            post.etag(),
            null)
        : new Editor(action, Html.path(post), false, "", post.text, "", post, post.etag(), null);
  }

  /** A refused form comes back as it was typed. */
  Editor refused(Typed typed, Problem cause) {
    // Only an author who is shown the newer version moves on to its ETag.
    String read = cause.status() == 412 ? etag : Objects.requireNonNullElse(typed.etag, etag);
    return new Editor(
        action, back, forQuestion, typed.title, typed.text(), typed.tags, original, read, cause);
  }

  public String heading() {
    if (original != null) {
      return "Edit the " + original.kind();
    }
    return forQuestion ? "Ask a question" : "Your answer";
  }

  /** What somebody else has saved meanwhile, if that is why the form has come back. */
  public @Nullable Editor theirs() {
    return original != null && problem != null && problem.status() == 412
        ? editing(original)
        : null;
  }

  /** Names this one showing of the form. */
  public String key() {
    return UUID.randomUUID().toString();
  }
}
