package io.askwire.router.routes;

import io.askwire.router.outbox.ChannelSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.model.LoopDefinition;

/** A rule acts only through the outbox, since a crash makes it run again. */
final class RuleCheck {
  private static final Pattern STEP_OF_A_RULE =
      Pattern.compile(
          "(set|remove|convert).+|choice|doTry|doCatch|doFinally|filter|log|loop|marshal|multicast|pipeline|sort|split|step|stop|throwException|transform|unmarshal|validate");
  private static final Set<String> SCHEMES_OF_A_RULE =
      Set.of("outbox", "mustache", "letter", "cloudevent", "direct", "log");
  private static final Set<String> LANGUAGES_OF_A_RULE =
      Set.of(
          "simple",
          "constant",
          "header",
          "variable",
          "exchangeProperty",
          "tokenize",
          "xpath",
          "jsonpath",
          "jq");

  private RuleCheck() {}

  static void check(ParsedRoute rule, List<Step> steps) {
    for (Step step : steps) {
      if (step.name().equals("toD") && step.scheme().matches("outbox|direct|mustache|letter")) {
        throw step.fault("a rule cannot use toD: write a choice, with a plain to in each branch");
      }
      forbiddenInARule(step)
          .ifPresent(
              what -> {
                throw step.fault(
                    "a rule cannot use %s: it may run twice, so it reaches the outside only with to: outbox:NAME. Move this step to a route from: outbox:NAME"
                        .formatted(what));
              });
      if (step.definition() instanceof LoopDefinition loop
          && Boolean.parseBoolean(loop.getDoWhile())) {
        throw step.fault(
            "a rule cannot loop with doWhile, which might never end: give the loop a count");
      }
      if (step.scheme().equals(ChannelSpec.SCHEME) && step.target().contains("?")) {
        throw step.fault("to: outbox: takes no options; they belong to the channel's own route");
      }
    }
    if (steps.stream()
        .noneMatch(step -> step.name().equals("log") || step.target().matches("(outbox|log):.*"))) {
      throw rule.fault("the rule " + rule.id() + " sends nothing: it has no step to: outbox:NAME");
    }
  }

  private static Optional<String> forbiddenInARule(Step step) {
    if (step.name().equals("to")) {
      return Optional.of(step.target())
          .filter(target -> !SCHEMES_OF_A_RULE.contains(step.scheme()));
    }
    if (!STEP_OF_A_RULE.matcher(step.name()).matches()) {
      return Optional.of(step.name());
    }
    return step.expressions().stream()
        .map(
            expression ->
                expression.text().contains("${bean:")
                    ? "bean"
                    : expression.definition().getLanguage())
        .filter(language -> !LANGUAGES_OF_A_RULE.contains(language))
        .findFirst()
        .map(language -> "a " + language + " expression");
  }
}
