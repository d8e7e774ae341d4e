package io.askwire.app.question;

import io.askwire.app.http.JsonBody;
import io.askwire.app.person.Viewer;
import io.askwire.app.post.Fields;
import io.askwire.app.tag.TagNames;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A question as its author sends it. */
public record QuestionDraft(
    @Schema(
            description = "The author; read under ASKWIRE_AUTH=open only",
            maxLength = Fields.MAX_EMAIL,
            examples = "asker@example.com")
        @Nullable String email,
    @Schema(maxLength = Fields.MAX_TITLE, examples = "Reading the log") @Nullable String title,
    @Schema(required = true, maxLength = Fields.MAX_TEXT, examples = "How do I read it from Java?")
        String text,
    @Schema(description = "An edit without them keeps the tags", maxItems = TagNames.MAX_TAGS)
        @Nullable List<String> tags) {

  public QuestionDraft {
    title = title == null ? null : Fields.title(title);
    text = Fields.text(text);
    tags = tags == null ? null : TagNames.checked(tags);
  }

  static QuestionDraft from(JsonBody body, Viewer viewer) {
    return new QuestionDraft(
        viewer.isOpen() ? viewer.actor(body.optional("email").orElse(null)) : null,
        body.optional("title").orElse(null),
        body.required("text"),
        body.strings("tags").orElse(null));
  }
}
