package io.askwire.router.routes;

import com.github.mustachejava.Mustache;
import com.github.mustachejava.MustacheException;
import io.askwire.router.aggregate.Answer;
import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Mustache renders a misspelt name as nothing, so each template is tried out before it is used. */
record TemplateCheck(TemplateCompiler compiler) {
  /** Tries the endpoint's templates on each type of change, or on text if there is none. */
  void check(String uri, Set<String> types) {
    boolean someHaveAnswers = types.stream().anyMatch(Change::hasAnswer);
    List<?> bodies =
        types.isEmpty() ? List.of("text") : types.stream().map(TemplateCheck::sample).toList();
    for (String file : Templates.filesOf(uri)) {
      for (Object body : bodies) {
        Mustache template = compiler.compile(file, new StrictNames(body, someHaveAnswers));
        try {
          Templates.render(template, Templates.scopes(body, Map.of(), Map.of(), "/"));
        } catch (MustacheException e) {
          throw TemplateCompiler.located(file, e);
        }
      }
    }
  }

  private static Change sample(String type) {
    var answer = new Answer(1, 1, "a", "b", true, true);
    return new Change(
        "1",
        type,
        Instant.EPOCH,
        new Question(1, "a", "b", "c", List.of("d"), true),
        Change.hasAnswer(type) ? answer : null,
        1,
        "/");
  }
}
