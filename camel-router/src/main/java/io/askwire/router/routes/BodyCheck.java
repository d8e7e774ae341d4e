package io.askwire.router.routes;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.askwire.router.aggregate.Change;
import io.askwire.router.outbox.ChannelSpec;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.model.ToDefinition;

/**
 * Follows the body through a route, and finds names that it does not have at that step. Camel and
 * Mustache look a name up only when a change arrives, and by then the rule would be live.
 *
 * @param types the types of change that the route gets; none for a channel
 */
record BodyCheck(Subroutes subroutes, TemplateCheck templates, Set<String> types) {
  private static final Pattern BODY_PATH = Pattern.compile("\\$\\{body((?:\\??\\.\\w+)+)");
  private static final Pattern KEEPS_BODY =
      Pattern.compile(
          "(set|remove|convert)(Header|Variable|Propert).*|log|validate|stop|throwException");
  private static final Pattern HOLDS_STEPS =
      Pattern.compile("choice|filter|multicast|pipeline|step|loop");
  private static final String IS_TEXT =
      "the body is text here, no longer the change; use the change before rendering, or in a branch of a multicast";

  private static final String IS_TEXT_IN_CHANNEL =
      "a channel gets the rendered text, not the change; have the rule put what it needs in a header";

  private enum Body {
    CHANGE,
    TEXT,
    UNKNOWN
  }

  void check(ParsedRoute route) {
    follow(route.steps(), route.isRule() ? Body.CHANGE : Body.TEXT);
  }

  private Body follow(List<Step> steps, Body atStart) {
    Body body = atStart;
    for (Step step : steps) {
      checkNames(step, body);
      body = step.name().equals("to") ? send(step, body) : after(step, body);
    }
    return body;
  }

  private Body after(Step step, Body body) {
    boolean passesBodyIn = HOLDS_STEPS.matcher(step.name()).matches();
    List<Body> ends =
        step.branches().stream()
            .map(branch -> follow(branch, passesBodyIn ? body : Body.UNKNOWN))
            .toList();
    boolean unchanged =
        passesBodyIn
            ? ends.stream().allMatch(body::equals)
            : KEEPS_BODY.matcher(step.name()).matches();
    return unchanged ? body : Body.UNKNOWN;
  }

  private Body send(Step step, Body body) {
    if (body == Body.CHANGE && step.scheme().equals(ChannelSpec.SCHEME)) {
      throw step.fault(
          "the outbox takes text: render the change first, with mustache:, letter: or cloudevent:");
    }
    if (body == Body.TEXT && step.scheme().equals("cloudevent")) {
      throw step.fault(isText());
    }
    if (body != Body.UNKNOWN) {
      templates.check(step.target(), body == Body.CHANGE ? types : Set.of());
    }
    if (step.definition() instanceof ToDefinition to && to.getVariableReceive() != null) {
      return body;
    }
    return switch (step.scheme()) {
      case "mustache", "letter", "cloudevent" -> Body.TEXT;
      case ChannelSpec.SCHEME, "log" -> body;
      default ->
          subroutes.calledBy(step).map(called -> follow(called.steps(), body)).orElse(Body.UNKNOWN);
    };
  }

  private String isText() {
    return types.isEmpty() ? IS_TEXT_IN_CHANNEL : IS_TEXT;
  }

  private void checkNames(Step step, Body body) {
    if (body == Body.UNKNOWN) {
      return;
    }
    for (Step.Expression expression : step.expressions()) {
      for (MatchResult path : BODY_PATH.matcher(expression.text()).results().toList()) {
        List<String> names =
            Splitter.on(CharMatcher.anyOf("?.")).omitEmptyStrings().splitToList(path.group(1));
        Optional<String> cause =
            body == Body.CHANGE
                ? unknownName(names)
                : Optional.of(isText())
                    .filter(text -> namesOf(Change.class).contains(names.get(0)));
        if (cause.isPresent()) {
          throw step.route().fault(expression.place(), cause.get());
        }
      }
    }
  }

  private static Optional<String> unknownName(List<String> path) {
    Class<?> type = Change.class;
    for (String name : path) {
      if (!type.isRecord()) {
        break;
      }
      Optional<Method> accessor =
          Stream.of(type.getMethods()).filter(method -> method.getName().equals(name)).findAny();
      if (accessor.isEmpty()) {
        return Optional.of(
            "a "
                + Ascii.toLowerCase(type.getSimpleName())
                + " has no '"
                + name
                + "'; it has "
                + namesOf(type));
      }
      type = accessor.get().getReturnType();
    }
    return Optional.empty();
  }

  private static List<String> namesOf(Class<?> type) {
    return Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
  }
}
