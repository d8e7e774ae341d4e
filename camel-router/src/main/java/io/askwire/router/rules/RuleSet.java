package io.askwire.router.rules;

import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.ChannelSpec.Availability;
import io.askwire.router.outbox.OutboxComponent;
import io.askwire.router.rules.ChangeComponent.ChangeEndpoint;
import io.askwire.router.support.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/**
 * One version of the rules and channels, running in a CamelContext of its own.
 *
 * @param rules in file-name order
 * @param declared every channel that a route defines
 * @param channels those of them that are configured
 */
public record RuleSet(
    CamelContext context, List<Rule> rules, List<ChannelSpec> declared, List<Channel> channels)
    implements AutoCloseable {
  public static RuleSet load(RouteFiles files, Settings settings, Extensions extensions)
      throws Exception {
    var context = new DefaultCamelContext();
    // Failures are the outbox's business: Camel's handler would only log them, with people's text.
    context.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    for (String file : files.routeFiles()) {
      PluginHelper.getRoutesLoader(context)
          .loadRoutes(ResourceHelper.fromString(file, files.text(file)));
    }
    Map<String, ChannelSpec> declared = new LinkedHashMap<>();
    for (RouteDefinition route : List.copyOf(context.getRouteDefinitions())) {
      if (route.getEndpointUrl().startsWith(ChannelSpec.SCHEME + ":")) {
        ChannelSpec spec = ChannelSpec.parse(route.getEndpointUrl());
        declared.put(spec.name(), spec);
        if (spec.availability(settings) != Availability.CONFIGURED) {
          context.removeRouteDefinition(route);
        }
      }
    }
    var templates = new Templates(files);
    context.addComponent(ChangeComponent.SCHEME, new ChangeComponent());
    context.addComponent(ChannelSpec.SCHEME, new OutboxComponent(declared.keySet()));
    context.addComponent(
        "mustache", new StepComponent((path, options) -> templates.mustache(path)));
    context.addComponent("letter", new StepComponent((path, options) -> templates.letter(path)));
    extensions.addTo(context);
    context.start();

    List<Rule> rules = new ArrayList<>();
    List<Channel> channels = new ArrayList<>();
    for (RouteDefinition definition : context.getRouteDefinitions()) {
      Route route = context.getRoute(definition.getRouteId());
      Processor steps = route.getConsumer().getProcessor();
      if (route.getEndpoint() instanceof ChangeEndpoint changes) {
        rules.add(new Rule(route.getId(), changes.types, context, steps));
      } else if (definition.getEndpointUrl().startsWith(ChannelSpec.SCHEME + ":")) {
        channels.add(new Channel(ChannelSpec.parse(definition.getEndpointUrl()), context, steps));
      }
    }
    return new RuleSet(context, rules, List.copyOf(declared.values()), channels);
  }

  @Override
  public void close() {
    context.stop();
  }
}
