package io.askwire.router.routes;

import io.askwire.router.following.UnsubscribeLinks;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Processor;

/**
 * What the channels add to every version of the routes. These own the connections, so they outlive
 * it.
 *
 * @param steps by URI, each made from the endpoint's options
 * @param components by scheme, in place of Camel's own
 * @param beans what a route can name as {@code #name}
 */
public record Extensions(
    Map<String, Function<Map<String, Object>, Processor>> steps,
    Map<String, Supplier<Component>> components,
    Map<String, Object> beans,
    UnsubscribeLinks unsubscribeLinks) {
  void addTo(CamelContext context) {
    steps.keySet().stream()
        .map(uri -> uri.substring(0, uri.indexOf(':')))
        .distinct()
        .forEach(
            scheme ->
                context.addComponent(
                    scheme,
                    new StepComponent((path, options) -> step(scheme + ":" + path, options))));
    components.forEach((scheme, component) -> context.addComponent(scheme, component.get()));
    beans.forEach(context.getRegistry()::bind);
  }

  private Processor step(String uri, Map<String, Object> options) {
    var step = steps.get(uri);
    if (step == null) {
      throw new IllegalArgumentException(
          "there is no " + uri + "; there are " + new TreeSet<>(steps.keySet()));
    }
    return step.apply(options);
  }
}
