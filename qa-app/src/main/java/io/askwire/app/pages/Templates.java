package io.askwire.app.pages;

import io.askwire.app.following.Choices;
import io.askwire.app.http.Problem;
import io.askwire.app.http.UnsentForm;
import io.askwire.app.post.Content;
import io.askwire.app.post.Post;
import io.askwire.app.post.PostId;
import io.askwire.app.question.Question;
import io.askwire.app.question.Questions;
import io.askwire.app.reader.Reading;
import io.askwire.app.tag.TagUse;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages' templates, whose expressions the build checks against these types. */
@CheckedTemplate(basePath = "site")
final class Templates {
  private Templates() {}

  static native TemplateInstance questions(
      ListPages.View list, Reading reading, Choices choices, List<TagUse> tags);

  static native TemplateInstance tags(
      String q, List<TagUse> tags, @Nullable Long previous, @Nullable Long next);

  static native TemplateInstance similar(List<Question> questions, boolean related);

  static native TemplateInstance thread(
      Question question,
      AnswerPage answers,
      List<DeletedPages.Row> deleted,
      Reading reading,
      Choices choices,
      Editor editor);

  static native TemplateInstance editor(Editor editor);

  static native TemplateInstance delete(Question question, Post post, @Nullable String warning);

  static native TemplateInstance history(
      Post post, String title, List<HistoryPage.Version> versions, @Nullable Long next);

  static native TemplateInstance deleted(
      String heading, boolean whole, List<DeletedPages.Row> rows, @Nullable Long next);

  static native TemplateInstance purge(
      PostId post, @Nullable Long revision, @Nullable Content content, boolean isLive);

  static native TemplateInstance following(
      Choices choices, List<Questions.Heading> followed, List<Questions.Heading> muted);

  static native TemplateInstance unsubscribe(UnsubscribePage.View view);

  static native TemplateInstance problem(Problem problem, @Nullable UnsentForm unsent);
}
