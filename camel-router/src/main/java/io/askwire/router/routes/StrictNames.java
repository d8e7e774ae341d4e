package io.askwire.router.routes;

import com.github.mustachejava.Binding;
import com.github.mustachejava.Code;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.reflect.MissingWrapper;
import com.github.mustachejava.reflect.ReflectionObjectHandler;
import io.askwire.router.aggregate.Change;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes Mustache fail on a name that it cannot find, for trying a template out on a sample body.
 */
final class StrictNames extends ReflectionObjectHandler {
  private final boolean bodyIsChange;
  private final Pattern mayBeAbsent;

  /** A rule for questions and answers alike may name the answer, though this sample has none. */
  StrictNames(Object body, boolean ruleGetsAnswers) {
    bodyIsChange = body instanceof Change;
    boolean lacksAnswer =
        ruleGetsAnswers && body instanceof Change change && change.answer() == null;
    mayBeAbsent =
        Pattern.compile(
            lacksAnswer ? "(headers|variables|(body\\.)?answer)\\..*" : "(headers|variables)\\..*");
  }

  @Override
  public Binding createBinding(@Nullable String name, TemplateContext place, Code code) {
    Binding binding = super.createBinding(name, place, code);
    return scopes -> {
      if (name != null
          && !mayBeAbsent.matcher(name).matches()
          && find(name, scopes) instanceof MissingWrapper) {
        throw new RouteFault(
            place.file(),
            place.line(),
            (bodyIsChange ? "a change has no '" : "the body is text here, and has no '")
                + name
                + "'");
      }
      return binding.get(scopes);
    };
  }
}
