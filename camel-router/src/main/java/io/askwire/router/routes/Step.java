package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.LineNumberAware;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.HasExpressionType;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.SetHeaderDefinition;
import org.apache.camel.model.SetHeadersDefinition;
import org.apache.camel.model.SetVariablesDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.language.ExpressionDefinition;

/** One step of a route, as the checks need to see it. */
record Step(ParsedRoute route, ProcessorDefinition<?> definition) {
  record Expression(LineNumberAware place, ExpressionDefinition definition) {
    String text() {
      return requireNonNullElse(definition.getExpression(), "");
    }
  }

  /** Leaves out the steps that are {@code disabled}. */
  static List<Step> of(ParsedRoute route, List<ProcessorDefinition<?>> definitions) {
    return definitions.stream()
        .filter(step -> !Boolean.parseBoolean(step.getDisabled()))
        .map(step -> new Step(route, step))
        .toList();
  }

  String name() {
    return definition.getShortName();
  }

  /** The URI of a {@code to} or {@code toD}; empty for any other step. */
  String target() {
    if (definition instanceof ToDynamicDefinition dynamic) {
      return requireNonNullElse(dynamic.getUri(), "");
    }
    return definition instanceof SendDefinition<?> send
        ? requireNonNullElse(send.getUri(), "")
        : "";
  }

  String scheme() {
    return ParsedRoute.scheme(target());
  }

  /**
   * The lists of steps inside this one, each of which starts from the message that this one gets.
   */
  List<List<Step>> branches() {
    if (definition instanceof ChoiceDefinition choice) {
      return Stream.concat(
              choice.getWhenClauses().stream().map(when -> when.getOutputs()),
              Stream.ofNullable(choice.getOtherwise()).map(otherwise -> otherwise.getOutputs()))
          .map(steps -> of(route, steps))
          .toList();
    }
    List<Step> inner = of(route, definition.getOutputs());
    return definition instanceof MulticastDefinition
        ? inner.stream().map(List::of).toList()
        : List.of(inner);
  }

  Stream<Step> withInnerSteps() {
    return Stream.concat(
        Stream.of(this), branches().stream().flatMap(List::stream).flatMap(Step::withInnerSteps));
  }

  /** Whether this step has the two in different branches, so that neither sees the other's work. */
  boolean separates(Step one, Step other) {
    List<Boolean> together =
        branches().stream()
            .map(branch -> branch.stream().flatMap(Step::withInnerSteps).toList())
            .filter(steps -> steps.contains(one) || steps.contains(other))
            .map(steps -> steps.contains(one) && steps.contains(other))
            .toList();
    return together.equals(List.of(false, false));
  }

  List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>();
    for (Object part : parts()) {
      if (part instanceof HasExpressionType typed && typed.getExpressionType() != null) {
        expressions.add(
            new Expression(
                part instanceof LineNumberAware own && own.getLineNumber() > 0 ? own : definition,
                typed.getExpressionType()));
      }
    }
    return expressions;
  }

  List<SetHeaderDefinition> headersSet() {
    return parts().stream()
        .filter(SetHeaderDefinition.class::isInstance)
        .map(SetHeaderDefinition.class::cast)
        .toList();
  }

  boolean sets(String header) {
    return headersSet().stream().anyMatch(set -> header.equalsIgnoreCase(set.getName()));
  }

  RouteFault fault(String cause) {
    return route.fault(definition, cause);
  }

  private List<?> parts() {
    if (definition instanceof ChoiceDefinition choice) {
      return choice.getWhenClauses();
    }
    if (definition instanceof SetHeadersDefinition headers) {
      return headers.getHeaders();
    }
    return definition instanceof SetVariablesDefinition variables
        ? variables.getVariables()
        : List.of(definition);
  }
}
