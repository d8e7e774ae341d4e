package io.askwire.router.routes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code direct:} routes, which rules and channels may call. */
record Subroutes(List<ParsedRoute> routes) {
  /** The route that a step calls; empty if the step is of another kind. */
  Optional<ParsedRoute> calledBy(Step step) {
    if (!step.scheme().equals(ParsedRoute.DIRECT) || !step.name().equals("to")) {
      return Optional.empty();
    }
    return Optional.of(
        routes.stream()
            .filter(
                route ->
                    route.isSubroute()
                        && ParsedRoute.path(route.from()).equals(ParsedRoute.path(step.target())))
            .filter(route -> !"false".equalsIgnoreCase(route.definition().getAutoStartup()))
            .findAny()
            .orElseThrow(() -> step.fault("no route starts from " + step.target())));
  }

  /** Every step that a route can reach. */
  List<Step> stepsFrom(ParsedRoute route) {
    return stepsFrom(route, List.of());
  }

  /** The texts that a route is made of. Any template may be a partial of one of its own. */
  List<String> sourcesOf(ParsedRoute route, RouteFiles files) {
    return Stream.concat(
            stepsFrom(route).stream().map(step -> step.route().file()), files.templates().stream())
        .distinct()
        .map(files::text)
        .toList();
  }

  private List<Step> stepsFrom(ParsedRoute route, List<ParsedRoute> callers) {
    if (callers.contains(route)) {
      throw route.fault(route.from() + " calls itself");
    }
    List<ParsedRoute> chain = Stream.concat(callers.stream(), Stream.of(route)).toList();
    List<Step> steps = new ArrayList<>();
    for (Step step : route.allSteps()) {
      steps.add(step);
      calledBy(step).ifPresent(called -> steps.addAll(stepsFrom(called, chain)));
    }
    return steps;
  }
}
