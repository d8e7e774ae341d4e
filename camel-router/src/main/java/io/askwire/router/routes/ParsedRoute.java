package io.askwire.router.routes;

import com.google.common.base.Throwables;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.support.Text;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.camel.LineNumberAware;
import org.apache.camel.model.RouteDefinition;

/** A route as it was written, with the file that holds it. */
record ParsedRoute(String file, RouteDefinition definition) {
  static final String DIRECT = "direct";

  String id() {
    return definition.getRouteId();
  }

  String from() {
    return definition.getInput().getEndpointUri();
  }

  boolean isRule() {
    return scheme(from()).equals(ChangeComponent.SCHEME);
  }

  boolean isChannel() {
    return scheme(from()).equals(ChannelSpec.SCHEME);
  }

  boolean isSubroute() {
    return scheme(from()).equals(DIRECT);
  }

  List<Step> steps() {
    return Step.of(this, definition.getOutputs());
  }

  /** Every step, nested ones too, in the order of the file. */
  List<Step> allSteps() {
    return steps().stream().flatMap(Step::withInnerSteps).toList();
  }

  RouteFault fault(String cause) {
    return fault(definition.getInput(), cause);
  }

  RouteFault fault(LineNumberAware place, String cause) {
    return new RouteFault(file, place.getLineNumber(), cause);
  }

  /** Runs a check, and gives whatever it throws a place in the file. */
  <T> T at(LineNumberAware place, Callable<T> check) {
    try {
      return check.call();
    } catch (Exception e) {
      throw faultIn(e).orElseGet(() -> fault(place, Text.cause(e)));
    }
  }

  /** A fault in a template has a place of its own, which is the better one. */
  static Optional<RouteFault> faultIn(Exception failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(RouteFault.class::isInstance)
        .map(RouteFault.class::cast)
        .findFirst();
  }

  /** Empty if a placeholder stands where the scheme would. */
  static String scheme(String uri) {
    return uri.startsWith("{{") ? "" : uri.replaceFirst("(?s):.*", "");
  }

  /** What stands between the scheme and the options. */
  static String path(String uri) {
    return uri.replaceFirst("^[^:]*:(//)?", "").replaceFirst("(?s)\\?.*", "");
  }
}
