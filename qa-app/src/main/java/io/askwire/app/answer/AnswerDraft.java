package io.askwire.app.answer;

import io.askwire.app.http.JsonBody;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Fields;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An answer as its author sends it. */
public record AnswerDraft(
    @Schema(
            description = "The author; read under ASKWIRE_AUTH=open only",
            maxLength = Fields.MAX_EMAIL,
            examples = "first@example.com")
        @Nullable String email,
    @Schema(required = true, maxLength = Fields.MAX_TEXT, examples = "Use logical decoding.")
        String text) {

  public AnswerDraft {
    text = Fields.text(text);
  }

  static AnswerDraft from(JsonBody body, Viewer viewer) {
    String claimed = viewer.isOpen() ? viewer.actor(body.optional("email").orElse(null)) : null;
    return new AnswerDraft(claimed, body.required("text"));
  }
}
