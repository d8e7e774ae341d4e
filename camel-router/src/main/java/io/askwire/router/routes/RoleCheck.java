package io.askwire.router.routes;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Headers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;

/**
 * Holds each route to its role, on which the guarantees rest: a rule acts only through the outbox,
 * and a channel has delivered its message by the time that it ends.
 */
record RoleCheck(Subroutes subroutes) {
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

  /** These hand the message to another thread, so it would count as delivered before it is. */
  private static final Set<String> DETACHING = Set.of("wireTap", "aggregate", "resequence", "seda");

  private static final Pattern PREPARING =
      Pattern.compile("(mustache|letter|cloudevent|mime|sign|direct):.*|x:defuse");
  private static final Set<String> OTHER_SENDING_STEPS =
      Set.of("bean", "process", "recipientList", "enrich");

  void check(ParsedRoute route) {
    RouteDefinition definition = route.definition();
    if (definition.getErrorHandler() != null
        || definition.getErrorHandlerRef() != null
        || (definition.isErrorHandlerFactorySet()
            && !(definition.getErrorHandlerFactory() instanceof NoErrorHandlerDefinition))) {
      throw route.fault(
          "a route cannot have an errorHandler: it would hide the failures that the outbox retries or parks");
    }
    if (route.isRule()) {
      checkRule(route, subroutes.stepsFrom(route));
    } else if (route.isChannel()) {
      checkChannel(route, subroutes.stepsFrom(route));
    } else if (!route.isSubroute()) {
      throw route.fault(
          "a route starts from change: (a rule), outbox: (a channel) or direct:, not from "
              + route.from());
    }
  }

  private static void checkRule(ParsedRoute rule, List<Step> steps) {
    for (Step step : steps) {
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
            "a rule cannot loop with doWhile: if that never ended, no other rule would run");
      }
      if (step.scheme().equals(ChannelSpec.SCHEME) && step.target().contains("?")) {
        throw step.fault("to: outbox: takes no options; they belong to the channel's own route");
      }
    }
    if (steps.stream()
        .noneMatch(step -> step.name().equals("log") || step.target().matches("(outbox|log):.*"))) {
      throw rule.fault("the rule " + rule.id() + " sends nothing: it has no step to: outbox:NAME");
    }
    boolean addresses =
        rule.from().contains("forEach=")
            || steps.stream()
                .flatMap(step -> step.headersSet().stream())
                .anyMatch(Headers.TO::equalsIgnoreCase);
    for (Step step : steps) {
      if (!addresses && step.target().equals("outbox:mail")) {
        throw step.fault("a mail needs a recipient: set the header To");
      }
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

  private static void checkChannel(ParsedRoute channel, List<Step> steps) {
    for (Step step : steps) {
      if (DETACHING.contains(step.name()) || DETACHING.contains(step.scheme())) {
        throw step.fault("a channel must deliver before it ends, and this step would finish later");
      }
      if (step.scheme().equals(ChannelSpec.SCHEME)) {
        throw step.fault("only a rule can send to the outbox");
      }
    }
    if (steps.stream().noneMatch(RoleCheck::sends)) {
      throw channel.fault("the channel " + channel.id() + " sends its message nowhere");
    }
  }

  private static boolean sends(Step step) {
    return OTHER_SENDING_STEPS.contains(step.name())
        || (!step.target().isEmpty() && !PREPARING.matcher(step.target()).matches());
  }
}
