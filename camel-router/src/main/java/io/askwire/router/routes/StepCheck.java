package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.askwire.router.aggregate.Change;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.LineNumberAware;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.HasExpressionType;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SetHeadersDefinition;
import org.apache.camel.model.SetVariablesDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.reifier.language.ExpressionReifier;

/**
 * Tries each endpoint, expression and template by itself, so that a fault has the line of its step.
 */
record StepCheck(CamelContext context, Templates templates) {
  private static final Pattern REPLACES_BODY =
      Pattern.compile(
          "setBody|transform|split|sort|convertBodyTo|marshal|unmarshal|mustache|letter|cloudevent|direct");
  private static final Pattern BODY_PATH = Pattern.compile("\\$\\{body((?:\\??\\.\\w+)+)");

  /**
   * Without its settings a channel's endpoints cannot be made, so only their components are looked
   * for.
   */
  void check(ParsedRoute route, boolean hasSettings) {
    var unused = route.at(route.definition().getInput(), () -> context.getEndpoint(route.from()));
    boolean bodyIsChange = route.isRule();
    for (ProcessorDefinition<?> step : route.steps()) {
      String target = ParsedRoute.target(step);
      if (!target.isEmpty()) {
        checkEndpoint(route, step, target, hasSettings);
      }
      for (Expression expression : expressionsIn(step)) {
        checkExpression(route, expression, hasSettings, bodyIsChange);
      }
      if (bodyIsChange) {
        templates.checkNames(target);
      }
      bodyIsChange &=
          !REPLACES_BODY
              .matcher(target.isEmpty() ? step.getShortName() : ParsedRoute.scheme(target))
              .matches();
    }
  }

  private void checkEndpoint(
      ParsedRoute route, LineNumberAware step, String uri, boolean hasSettings) {
    String scheme = ParsedRoute.scheme(uri);
    if (!scheme.isEmpty()
        && route
            .at(step, () -> Optional.ofNullable(context.getComponent(scheme, true, false)))
            .isEmpty()) {
      throw route.fault(
          step, "there is no component " + scheme + "; a further one's jars go in the lib folder");
    }
    if (hasSettings || !Templates.filesOf(uri).isEmpty()) {
      var unused = route.at(step, () -> context.getEndpoint(uri));
    }
  }

  private record Expression(
      LineNumberAware place, ExpressionDefinition definition, boolean isCondition) {}

  private static List<Expression> expressionsIn(ProcessorDefinition<?> step) {
    List<?> holders = List.of(step);
    if (step instanceof ChoiceDefinition choice) {
      holders = choice.getWhenClauses();
    } else if (step instanceof SetHeadersDefinition headers) {
      holders = headers.getHeaders();
    } else if (step instanceof SetVariablesDefinition variables) {
      holders = variables.getVariables();
    }
    boolean isCondition = step.getShortName().matches("filter|choice|validate");
    List<Expression> expressions = new ArrayList<>();
    for (Object holder : holders) {
      if (holder instanceof HasExpressionType typed && typed.getExpressionType() != null) {
        expressions.add(
            new Expression(
                holder instanceof LineNumberAware own && own.getLineNumber() > 0 ? own : step,
                typed.getExpressionType(),
                isCondition));
      }
    }
    return expressions;
  }

  private void checkExpression(
      ParsedRoute route, Expression expression, boolean hasSettings, boolean bodyIsChange) {
    String text = requireNonNullElse(expression.definition().getExpression(), "");
    if (hasSettings || !text.contains("{{")) {
      var unused =
          route.at(
              expression.place(),
              () -> {
                var reifier = ExpressionReifier.reifier(context, expression.definition());
                return expression.isCondition()
                    ? reifier.createPredicate()
                    : reifier.createExpression();
              });
    }
    if (bodyIsChange) {
      BODY_PATH
          .matcher(text)
          .results()
          .forEach(
              path ->
                  unknownName(path.group(1))
                      .ifPresent(
                          cause -> {
                            throw route.fault(expression.place(), cause);
                          }));
    }
  }

  /** Camel looks a name up only when a change arrives, and by then the rule would be live. */
  private static Optional<String> unknownName(String path) {
    Class<?> type = Change.class;
    for (String name : Splitter.on(CharMatcher.anyOf("?.")).omitEmptyStrings().split(path)) {
      if (!type.isRecord()) {
        break;
      }
      Optional<Method> accessor =
          Stream.of(type.getMethods()).filter(method -> method.getName().equals(name)).findAny();
      if (accessor.isEmpty()) {
        List<String> names =
            Stream.of(type.getRecordComponents()).map(component -> component.getName()).toList();
        return Optional.of(
            "a "
                + Ascii.toLowerCase(type.getSimpleName())
                + " has no '"
                + name
                + "'; it has "
                + names);
      }
      type = accessor.get().getReturnType();
    }
    return Optional.empty();
  }
}
