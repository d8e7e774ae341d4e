package io.askwire.app.pages;

import io.askwire.app.answer.AnswerDraft;
import io.askwire.app.question.QuestionDraft;
import io.askwire.app.tag.TagNames;
import jakarta.ws.rs.DefaultValue;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

/** What an {@link Editor} sends. */
public class Typed {
  @RestForm
  @DefaultValue("")
  String title = "";

  @RestForm
  @DefaultValue("")
  String text = "";

  @RestForm
  @DefaultValue("")
  String tags = "";

  @RestForm @Nullable String etag;
  @RestForm @Nullable String key;

  /** Browsers send every line end as CRLF. */
  String text() {
    return text.replace("\r\n", "\n");
  }

  QuestionDraft question() {
    return new QuestionDraft(null, title.strip(), text(), TagNames.split(tags));
  }

  AnswerDraft answer() {
    return new AnswerDraft(null, text());
  }

  /** A double click posts once, while going back and changing the text posts anew. */
  @Nullable String idempotencyKey() {
    return key == null ? null : key + ":" + Objects.hash(title, text, tags);
  }
}
