package io.askwire.router.routes;

import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;

/** Holds each route to its role as a rule or a channel, on which the guarantees rest. */
record RoleCheck(Subroutes subroutes) {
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
      RuleCheck.check(route, subroutes.stepsFrom(route));
    } else if (route.isChannel()) {
      ChannelCheck.check(route, subroutes.stepsFrom(route));
    } else if (!route.isSubroute()) {
      throw route.fault(
          "a route starts from change: (a rule), outbox: (a channel) or direct:, not from "
              + route.from());
    }
  }
}
