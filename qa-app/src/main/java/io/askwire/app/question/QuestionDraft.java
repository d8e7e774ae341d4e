package io.askwire.app.question;

import io.askwire.app.http.JsonBody;
import io.askwire.app.post.Fields;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A question as its author sends it. */
record QuestionDraft(
    @Schema(required = true, maxLength = Fields.MAX_EMAIL, examples = "asker@example.com")
        String email,
    @Schema(maxLength = Fields.MAX_TITLE, examples = "Reading the log") @Nullable String title,
    @Schema(required = true, maxLength = Fields.MAX_TEXT, examples = "How do I read it from Java?")
        String text) {

  static QuestionDraft from(JsonBody body) {
    return new QuestionDraft(
        Fields.email(body.required("email")),
        Fields.title(body.optional("title").orElse("")),
        Fields.text(body.required("text")));
  }
}
