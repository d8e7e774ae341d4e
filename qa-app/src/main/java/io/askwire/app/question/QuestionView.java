package io.askwire.app.question;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.askwire.app.answer.AnswerView;
import io.askwire.app.paging.Page;
import io.askwire.app.reader.Reading;
import io.askwire.app.search.Hit;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A question as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record QuestionView(
    long id,
    @Schema(description = "With sign-in, on one's own posts only") @Nullable String email,
    @Schema(description = "The author's name; with sign-in only") @Nullable String author,
    @Schema(description = "The last editor's name, if that is not the author; with sign-in only")
        @Nullable String editedBy,
    String title,
    String text,
    List<String> tags,
    long score,
    @Schema(description = "With sign-in only") @Nullable Integer myVote,
    long answerCount,
    @Nullable Long acceptedAnswerId,
    Instant createdAt,
    Instant updatedAt,
    String etag,
    @Schema(description = "In search results only") @Nullable Hit match,
    @Schema(description = "The oldest 100 answers; left out in lists")
        @Nullable List<AnswerView> answers,
    @Schema(description = "The URL of the further answers, if there are any")
        @Nullable URI moreAnswers) {

  static QuestionView of(
      Question question, Reading reading, @Nullable Hit match, @Nullable Page<AnswerView> answers) {
    return new QuestionView(
        question.id,
        reading.address(question),
        reading.author(question),
        reading.otherEditor(question),
        question.shownTitle(),
        question.text,
        question.tagNames(),
        question.score(),
        reading.myVote(question),
        question.answerCount,
        question.acceptedAnswerId,
        question.createdAt,
        question.updatedAt,
        question.etag(),
        match,
        answers == null ? null : answers.items(),
        answers == null ? null : answers.next());
  }
}
