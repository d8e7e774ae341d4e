package io.askwire.app.pages;

import io.askwire.app.following.Choices;
import io.askwire.app.http.Problem;
import io.askwire.app.post.Post;
import io.askwire.app.question.Listed;
import io.askwire.app.question.Question;
import io.askwire.app.question.Selection;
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
      Selection selection,
      List<Listed> rows,
      @Nullable String next,
      Reading reading,
      Choices choices,
      List<TagUse> tags);

  static native TemplateInstance tags(String q, List<TagUse> tags, @Nullable Long next);

  static native TemplateInstance similar(List<Question> questions, boolean related);

  static native TemplateInstance thread(
      Question question, AnswerPage answers, Reading reading, Choices choices, Editor editor);

  static native TemplateInstance editor(Editor editor);

  static native TemplateInstance delete(Question question, Post post, String action);

  static native TemplateInstance following(
      Choices choices, List<Question> followed, List<Question> muted);

  static native TemplateInstance unsubscribe(
      long questionId, @Nullable Question question, Choices choices, boolean saved);

  static native TemplateInstance problem(Problem problem);
}
