package io.askwire.app.pages;

import io.askwire.app.answer.AnswerDraft;
import io.askwire.app.post.Content;
import io.askwire.app.post.PostId;
import io.askwire.app.question.QuestionDraft;
import io.askwire.app.tag.TagNames;
import jakarta.ws.rs.DefaultValue;
import java.util.Objects;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

/** The fields of an {@link Editor}. */
public class Typed {
  @RestForm
  @DefaultValue("")
  public String title = "";

  @RestForm
  @DefaultValue("")
  public String text = "";

  @RestForm
  @DefaultValue("")
  public String tags = "";

  /** The version that the text takes account of. */
  @RestForm public @Nullable String etag;

  /** The version that it began from, which is an earlier one after a conflict. */
  @RestForm public @Nullable String began;

  /** Names one draft, from the first showing of its form until it is saved. */
  @RestForm public @Nullable String key;

  static Typed fresh(String title, String text, String tags) {
    Typed typed = new Typed();
    typed.title = title;
    typed.text = text;
    typed.tags = tags;
    typed.key = UUID.randomUUID().toString();
    return typed;
  }

  static Typed of(Content content, String etag, String began) {
    Typed typed = fresh(content.title(), content.text(), String.join(" ", content.tags()));
    typed.etag = etag;
    typed.began = began;
    return typed;
  }

  /** Browsers send every line end as CRLF. */
  String lines() {
    return text.replace("\r\n", "\n");
  }

  QuestionDraft question() {
    return new QuestionDraft(null, title.strip(), lines(), TagNames.split(tags));
  }

  AnswerDraft answer() {
    return new AnswerDraft(null, lines());
  }

  /** Refuses what a new post could not have either. */
  Content content(PostId post) {
    if (post.answer() != null) {
      return Content.ofAnswer(answer().text());
    }
    QuestionDraft draft = question();
    return Content.ofQuestion(
        draft.title(), draft.text(), Objects.requireNonNull(draft.tags()).toArray(String[]::new));
  }

  /** A double click posts once, while going back and changing the text posts anew. */
  @Nullable String idempotencyKey() {
    return key == null ? null : key + ":" + Objects.hash(title, text, tags);
  }
}
