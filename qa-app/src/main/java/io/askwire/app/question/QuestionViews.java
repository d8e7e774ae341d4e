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
public class QuestionViews {
  private final Answers answers;
  private final Readings readings;
  private final Settings settings;

  private final QuestionLists lists;

  QuestionViews(Answers answers, QuestionLists lists, Readings readings, Settings settings) {
    this.lists = lists;
    this.answers = answers;
    this.readings = readings;
    this.settings = settings;
  }

  Response created(Question question) {
    QuestionView view =
        QuestionView.of(question, readings.forOwnNewPost(), null, Page.whole(List.of()));
    return Response.created(settings.link("/question/" + question.id))
        .header("ETag", view.etag())
        .entity(view)
        .build();
  }

  public RestResponse<QuestionView> withAnswers(Question question) {
    PageRequest request = PageRequest.LARGEST_FIRST;
    Stretch<Answer> oldest = answers.oldestFirst(question.id, request);
    Reading reading =
        readings.forApi(Stream.<Post>concat(Stream.of(question), oldest.items().stream()).toList());
    URI list = settings.link("/question/" + question.id + "/answer");
    Page<AnswerView> page = request.page(oldest, answer -> AnswerView.of(answer, reading), list);
    QuestionView view = QuestionView.of(question, reading, null, page);
    return RestResponse.ResponseBuilder.ok(view).header("ETag", view.etag()).build();
  }

  Page<QuestionView> page(Selection selection, PageRequest request) {
    Listing listing = lists.of(selection, request);
    List<Listed> rows = listing.page().items();
    Reading reading = readings.forApi(rows.stream().map(Listed::question).toList());
    URI list = settings.link("/question" + selection.asQuery());
    return new Page<>(
        rows.stream()
            .map(row -> QuestionView.of(row.question(), reading, row.match(), null))
            .toList(),
        request.next(listing.page(), list),
        request
            .after()
            .map(after -> request.link(list, lists.previous(selection, after, request.limit())))
            .orElse(null),
        listing.isCounted() ? listing.total() : null);
  }

  Page<QuestionView> page(List<Question> all) {
    Reading reading = readings.forApi(all);
    return Page.whole(
        all.stream().map(question -> QuestionView.of(question, reading, null, null)).toList());
  }
}
