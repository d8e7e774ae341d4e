package io.askwire.router.routes;

import com.google.common.base.Strings;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.reifier.language.ExpressionReifier;

/**
 * Has Camel make each endpoint and expression by itself, so that a fault has the line of its step.
 *
 * @param hasSettings false for an unconfigured channel, whose endpoints cannot be made
 */
record StepCheck(CamelContext context, boolean hasSettings) {
  void check(ParsedRoute route) {
    var unused = route.at(route.definition().getInput(), () -> context.getEndpoint(route.from()));
    for (Step step : route.allSteps()) {
      if (step.name().equals("to")) {
        checkEndpoint(step);
      }

      if (step.headersSet().stream().anyMatch(header -> Strings.isNullOrEmpty(header.getName()))) {
        throw step.fault("the header needs a name");
      }
      step.expressions().forEach(expression -> checkExpression(step, expression));
    }
  }

  static void requireComponent(CamelContext context, Step step) {
    String scheme = step.scheme();
    if (step.name().equals("to")
        && !scheme.isEmpty()
        && step.route()
            .at(
                step.definition(),
                () -> Optional.ofNullable(context.getComponent(scheme, true, false)))
            .isEmpty()) {
      throw step.fault(
          "there is no component "
              + scheme
              + "; a further one's jars go in the lib folder, and only a channel can use it");
    }
  }

  private void checkEndpoint(Step step) {
    if (hasSettings || !Templates.filesOf(step.target()).isEmpty()) {
      var unused = step.route().at(step.definition(), () -> context.getEndpoint(step.target()));
    }
  }

  private void checkExpression(Step step, Step.Expression expression) {
    if (hasSettings || !expression.text().contains("{{")) {
      var unused =
          step.route()
              .at(
                  expression.place(),
                  () -> {
                    var reifier = ExpressionReifier.reifier(context, expression.definition());
                    return step.name().matches("filter|choice|validate")
                        ? reifier.createPredicate()
                        : reifier.createExpression();
                  });
    }
  }
}
