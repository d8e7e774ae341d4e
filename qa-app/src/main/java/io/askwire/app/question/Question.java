package io.askwire.app.question;

import io.askwire.app.post.Post;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code question}. */
@Entity
@Table(name = "question")
public class Question extends Post {
  public @Nullable String title;

  void revise(QuestionDraft draft) {
    // A client that sends back the title it was shown has not chosen one.
    if (!Titles.shown(title, text).equals(draft.title())) {
      title = draft.title();
    }
    email = draft.email();
    text = draft.text();
  }
}
