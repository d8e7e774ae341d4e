package io.askwire.app.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.askwire.app.post.Content;
import io.askwire.app.post.PostId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An earlier version as the API shows it. People are named, or under {@code open}, addressed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RevisionView(
    long id,
    @Schema(description = "Of a question only") @Nullable String title,
    @Schema(description = "Left out once the version is purged") @Nullable String text,
    @Schema(description = "Of a question only") @Nullable List<String> tags,
    @Schema(description = "Left out if that is not known") @Nullable String writtenBy,
    Instant writtenAt,
    @Schema(description = "Left out if that is not known") @Nullable String replacedBy,
    Instant replacedAt) {

  static RevisionView of(PostId post, Revision revision, Map<String, String> names) {
    Optional<Content> content = Optional.ofNullable(revision.content());
    Optional<Content> ofQuestion = content.filter(any -> post.answer() == null);
    return new RevisionView(
        revision.id(),
        ofQuestion.map(Content::title).orElse(null),
        content.map(Content::text).orElse(null),
        ofQuestion.map(Content::tags).orElse(null),
        names.get(revision.writtenBy()),
        revision.writtenAt(),
        names.get(revision.replacedBy()),
        revision.replacedAt());
  }
}
