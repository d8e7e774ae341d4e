package io.askwire.app.answer;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.askwire.app.reader.Reading;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** An answer as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AnswerView(
    long id,
    long questionId,
    @Schema(description = "With sign-in, on one's own posts only") @Nullable String email,
    @Schema(description = "The author's name; with sign-in only") @Nullable String author,
    @Schema(description = "The last editor's name, if that is not the author; with sign-in only")
        @Nullable String editedBy,
    String text,
    boolean accepted,
    long score,
    @Schema(description = "With sign-in only") @Nullable Integer myVote,
    Instant createdAt,
    Instant updatedAt,
    String etag) {

  public static AnswerView of(Answer answer, Reading reading) {
    return new AnswerView(
        answer.id,
        answer.questionId,
        reading.address(answer),
        reading.author(answer),
        reading.otherEditor(answer),
        answer.text,
        answer.accepted,
        answer.score(),
        reading.myVote(answer),
        answer.createdAt,
        answer.updatedAt,
        answer.etag());
  }

  public RestResponse<AnswerView> withEtag() {
    return RestResponse.ResponseBuilder.ok(this).header("ETag", etag).build();
  }
}
