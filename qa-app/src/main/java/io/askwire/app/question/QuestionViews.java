package io.askwire.app.question;

import io.askwire.app.answer.Answer;
import io.askwire.app.answer.AnswerView;
import io.askwire.app.answer.Answers;
import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.post.Post;
import io.askwire.app.reader.Reading;
import io.askwire.app.reader.Readings;
import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestResponse;

/** Puts together what the API shows of questions. */
@Singleton
class QuestionViews {
  private final Answers answers;
  private final Readings readings;
  private final Settings settings;

  QuestionViews(Answers answers, Readings readings, Settings settings) {
    this.answers = answers;
    this.readings = readings;
    this.settings = settings;
  }

  Response created(Question question) {
    QuestionView view =
        QuestionView.of(question, readings.forOwnNewPost(), null, new Page<>(List.of(), null));
    return Response.created(settings.link("/question/" + question.id))
        .header("ETag", view.etag())
        .entity(view)
        .build();
  }

  RestResponse<QuestionView> withAnswers(Question question) {
    PageRequest request = PageRequest.LARGEST_FIRST;
    Stretch<Answer> oldest = answers.oldestFirst(question.id, request);
    Reading reading =
        readings.forApi(Stream.<Post>concat(Stream.of(question), oldest.items().stream()).toList());
    URI list = settings.link("/question/" + question.id + "/answer");
    Page<AnswerView> page = request.page(oldest, answer -> AnswerView.of(answer, reading), list);
    QuestionView view = QuestionView.of(question, reading, null, page);
    return RestResponse.ResponseBuilder.ok(view).header("ETag", view.etag()).build();
  }

  Page<QuestionView> page(Stretch<Listed> found, Selection selection, PageRequest request) {
    Reading reading = readings.forApi(found.items().stream().map(Listed::question).toList());
    return request.page(
        found,
        listed -> QuestionView.of(listed.question(), reading, listed.match(), null),
        settings.link("/question" + selection.asQuery()));
  }

  Page<QuestionView> page(List<Question> all) {
    Reading reading = readings.forApi(all);
    return new Page<>(
        all.stream().map(question -> QuestionView.of(question, reading, null, null)).toList(),
        null);
  }
}
