package io.askwire.app.answer;

import io.askwire.app.http.JsonBody;
import io.askwire.app.post.Fields;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** An answer as its author sends it. */
record AnswerDraft(
    @Schema(required = true, maxLength = Fields.MAX_EMAIL, examples = "first@example.com")
        String email,
    @Schema(required = true, maxLength = Fields.MAX_TEXT, examples = "Use logical decoding.")
        String text) {

  static AnswerDraft from(JsonBody body) {
    return new AnswerDraft(
        Fields.email(body.required("email")), Fields.text(body.required("text")));
  }
}
