package io.askwire.app.history;

import io.askwire.app.answer.Answer;
import io.askwire.app.answer.AnswerView;
import io.askwire.app.answer.Answers;
import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.paging.Stretch;
import io.askwire.app.person.People;
import io.askwire.app.post.Post;
import io.askwire.app.question.QuestionView;
import io.askwire.app.question.QuestionViews;
import io.askwire.app.question.Questions;
import io.askwire.app.reader.Readings;
import io.askwire.app.settings.Settings;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestResponse;

/** Puts together what {@link HistoryResource} shows. */
@Singleton
class HistoryViews {
  private final Revisions revisions;
  private final Questions questions;
  private final QuestionViews questionViews;
  private final Answers answers;
  private final Readings readings;
  private final People people;
  private final Settings settings;

  HistoryViews(
      Revisions revisions,
      Questions questions,
      QuestionViews questionViews,
      Answers answers,
      Readings readings,
      People people,
      Settings settings) {
    this.revisions = revisions;
    this.questions = questions;
    this.questionViews = questionViews;
    this.answers = answers;
    this.readings = readings;
    this.people = people;
    this.settings = settings;
  }

  Page<RevisionView> revisions(Post post, PageRequest request) {
    Stretch<Revision> found = revisions.newestFirst(post, request);
    List<String> addresses = Revision.peopleIn(found.items());
    Map<String, String> names =
        settings.isOpen()
            ? addresses.stream().collect(Collectors.toMap(email -> email, email -> email))
            : people.namesOf(addresses);
    return request.page(
        found,
        revision -> RevisionView.of(post.postId(), revision, names),
        settings.link(post.postId().apiPath() + "/revision"));
  }

  RestResponse<QuestionView> question(long id) {
    return questionViews.withAnswers(questions.read(id));
  }

  RestResponse<AnswerView> answer(long question, long id) {
    Answer answer = answers.read(question, id);
    return AnswerView.of(answer, readings.forApi(List.of(answer))).withEtag();
  }
}
