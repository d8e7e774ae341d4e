package io.askwire.app.history;

import io.askwire.app.answer.AnswerDraft;
import io.askwire.app.answer.Answers;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import io.askwire.app.question.Questions;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Questions and answers alike, by their {@link PostId}. */
@Singleton
public class Posts {
  private final Questions questions;
  private final Answers answers;

  Posts(Questions questions, Answers answers) {
    this.questions = questions;
    this.answers = answers;
  }

  public Post read(PostId id) {
    return id.answer() == null
        ? questions.read(id.question())
        : answers.read(id.question(), id.answer());
  }

  public Optional<Post> find(PostId id) {
    List<? extends Post> found =
        id.answer() == null ? questions.read(List.of(id.id())) : answers.read(List.of(id.id()));
    return found.stream().map(Post.class::cast).filter(post -> post.postId().equals(id)).findAny();
  }

  /** The content is taken as it is: it may hold what only plain SQL can store. */
  public Post edit(PostId id, Content content, @Nullable String ifMatch) {
    return id.answer() == null
        ? questions.edit(id.question(), content, ifMatch)
        : answers.edit(id.question(), id.answer(), new AnswerDraft(null, content.text()), ifMatch);
  }
}
