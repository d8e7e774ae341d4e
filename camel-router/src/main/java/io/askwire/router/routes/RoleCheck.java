package io.askwire.router.routes;

import io.askwire.router.outbox.ChannelSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.model.ProcessorDefinition;

/**
 * Holds each route to its role, on which the guarantees rest: a rule acts only through the outbox,
 * and a channel has delivered its message by the time that it ends.
 */
final class RoleCheck {
  private static final Set<String> STEPS_OF_A_RULE =
      Set.of(
          "choice",
          "convertBodyTo",
          "convertHeaderTo",
          "convertVariableTo",
          "doCatch",
          "doFinally",
          "doTry",
          "filter",
          "log",
          "loop",
          "marshal",
          "multicast",
          "otherwise",
          "pipeline",
          "removeHeader",
          "removeHeaders",
          "removeProperties",
          "removeProperty",
          "removeVariable",
          "setBody",
          "setHeader",
          "setHeaders",
          "setProperty",
          "setVariable",
          "setVariables",
          "sort",
          "split",
          "step",
          "stop",
          "throwException",
          "to",
          "transform",
          "unmarshal",
          "validate",
          "when");
  private static final Set<String> SCHEMES_OF_A_RULE =
      Set.of("outbox", "mustache", "letter", "cloudevent", "direct", "log");

  /** These hand the message to another thread, so it would count as delivered before it is. */
  private static final Set<String> DETACHING = Set.of("wireTap", "aggregate", "resequence", "seda");

  private static final Pattern PREPARING =
      Pattern.compile("(mustache|letter|cloudevent|mime|sign|direct):.*|x:defuse");
  private static final Set<String> OTHER_SENDING_STEPS =
      Set.of("toD", "bean", "process", "log", "recipientList", "enrich");

  private final Map<String, ParsedRoute> subroutes = new HashMap<>();

  private record Step(ParsedRoute route, ProcessorDefinition<?> definition) {
    String name() {
      return definition.getShortName();
    }

    String target() {
      return ParsedRoute.target(definition);
    }

    String scheme() {
      return ParsedRoute.scheme(target());
    }

    RouteFault fault(String cause) {
      return route.fault(definition, cause);
    }
  }

  private RoleCheck() {}

  static void check(List<ParsedRoute> routes) {
    var check = new RoleCheck();
    routes.stream()
        .filter(route -> !route.isRule() && !route.isChannel())
        .forEach(check::addSubroute);
    routes.stream().filter(ParsedRoute::isRule).forEach(check::checkRule);
    routes.stream().filter(ParsedRoute::isChannel).forEach(check::checkChannel);
  }

  private void addSubroute(ParsedRoute route) {
    if (!ParsedRoute.scheme(route.from()).equals(ParsedRoute.DIRECT)) {
      throw route.fault(
          "a route starts from change: (a rule), outbox: (a channel) or direct:, not from "
              + route.from());
    }
    subroutes.put(ParsedRoute.path(route.from()), route);
  }

  private void checkRule(ParsedRoute rule) {
    List<Step> steps = stepsFrom(rule, new ArrayDeque<>());
    for (Step step : steps) {
      if (!STEPS_OF_A_RULE.contains(step.name())
          || (step.name().equals("to") && !SCHEMES_OF_A_RULE.contains(step.scheme()))) {
        throw step.fault(
            "a rule cannot use %s: it may run twice, so it reaches the outside only with to: outbox:NAME. Move this step to a route from: outbox:NAME"
                .formatted(step.target().isEmpty() ? step.name() : step.target()));
      }
    }
    if (steps.stream()
        .noneMatch(step -> step.name().equals("log") || step.target().matches("(outbox|log):.*"))) {
      throw rule.fault("the rule " + rule.id() + " sends nothing: it has no step to: outbox:NAME");
    }
  }

  private void checkChannel(ParsedRoute channel) {
    List<Step> steps = stepsFrom(channel, new ArrayDeque<>());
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

  /** The route's steps, and those of the {@code direct:} routes that it calls. */
  private List<Step> stepsFrom(ParsedRoute route, Deque<ParsedRoute> callers) {
    callers.push(route);
    List<Step> steps = new ArrayList<>();
    for (ProcessorDefinition<?> definition : route.steps()) {
      var step = new Step(route, definition);
      steps.add(step);
      if (step.scheme().equals(ParsedRoute.DIRECT)) {
        ParsedRoute called = subroutes.get(ParsedRoute.path(step.target()));
        if (called == null || callers.contains(called)) {
          throw step.fault(
              called == null
                  ? "no route starts from " + step.target()
                  : step.target() + " calls itself");
        }
        steps.addAll(stepsFrom(called, callers));
      }
    }
    callers.pop();
    return steps;
  }
}
