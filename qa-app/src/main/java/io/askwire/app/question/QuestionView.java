package io.askwire.app.question;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.askwire.app.answer.AnswerView;
import io.askwire.app.post.Page;
import io.askwire.app.post.Stored;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A question as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record QuestionView(
    long id,
    String email,
    String title,
    String text,
    Instant createdAt,
    Instant updatedAt,
    @Schema(description = "The oldest 100 answers; left out in lists")
        @Nullable List<AnswerView> answers,
    @Schema(description = "The URL of the further answers, if there are any")
        @Nullable URI moreAnswers) {

  static QuestionView listed(Question question) {
    return of(question, null, null);
  }

  static QuestionView answered(Question question, Page<AnswerView> answers) {
    return of(question, answers.items(), answers.next());
  }

  static QuestionView asked(QuestionDraft draft, Stored stored) {
    String title = Titles.shown(draft.title(), draft.text());
    Instant now = stored.createdAt();
    return new QuestionView(
        stored.id(), draft.email(), title, draft.text(), now, now, List.of(), null);
  }

  private static QuestionView of(
      Question question, @Nullable List<AnswerView> answers, @Nullable URI moreAnswers) {
    String title = Titles.shown(question.title, question.text);
    return new QuestionView(
        question.id,
        question.email,
        title,
        question.text,
        question.createdAt,
        question.updatedAt,
        answers,
        moreAnswers);
  }
}
