package io.askwire.router.routes;

import io.askwire.router.aggregate.Change;
import io.askwire.router.outbox.Channel;
import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.ChannelSpec.Availability;
import io.askwire.router.outbox.Medium;
import io.askwire.router.outbox.OutboxComponent;
import io.askwire.router.routes.ChangeComponent.ChangeEndpoint;
import io.askwire.router.support.Settings;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Builds a rule set in a fresh CamelContext, or throws a {@link RouteFault} and leaves nothing
 * behind.
 */
public record RuleSetLoader(Settings settings, Extensions extensions) {
  public RuleSet load(RouteFiles files) {
    return load(files, true);
  }

  /** Checks the channels as {@link #load} does, but starts none, so nothing can be sent. */
  public RuleSet loadRulesOnly(RouteFiles files) {
    return load(files, false);
  }

  private RuleSet load(RouteFiles files, boolean withChannels) {
    var context = new DefaultCamelContext();
    try {
      return build(context, files, withChannels);
    } catch (RuntimeException | Error e) {
      context.stop();
      throw e;
    }
  }

  private RuleSet build(DefaultCamelContext context, RouteFiles files, boolean withChannels) {
    // Failures are the outbox's business: Camel's handler would only log them, with people's text.
    context.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    // A server that is down is its channel's trouble, and no fault of the routes.
    context.getGlobalEndpointConfiguration().setLazyStartProducer(true);
    context.getRegistry().bind(RecordPaths.NAME, new RecordPaths());
    context.getRegistry().bind(StoppableRegex.NAME, new StoppableRegex());
    context.getCamelContextExtension().addInterceptStrategy(new StepGuard());
    // A version is stopped once it is out of use. Whatever still runs in it has been given up.
    context.getShutdownStrategy().setTimeout(1);
    context.getShutdownStrategy().setSuppressLoggingOnTimeout(true);
    var unusedCapture = RouteParser.parse(context, files, List.of(RouteFiles.CAPTURE));
    List<ParsedRoute> routes = RouteParser.parse(context, files, files.routeFiles());
    var subroutes = new Subroutes(routes);
    Map<ParsedRoute, ChannelSpec> channels = channelsIn(routes, subroutes);
    var compiler = new TemplateCompiler(files);
    addComponents(
        context, new Templates(compiler, extensions.unsubscribeLinks()), channels.values());

    routes.forEach(WaitCheck::check);
    routes.forEach(
        route -> route.allSteps().forEach(step -> StepCheck.requireComponent(context, step)));
    routes.forEach(new RoleCheck(subroutes)::check);

    List<ParsedRoute> running = new ArrayList<>();
    for (ParsedRoute route : routes) {
      ChannelSpec channel = channels.get(route);
      boolean hasSettings =
          channel == null || channel.availability(settings) == Availability.CONFIGURED;
      new StepCheck(context, hasSettings).check(route);
      if (channel == null || (hasSettings && withChannels)) {
        running.add(route);
      }
    }
    for (ParsedRoute route : routes.stream().filter(route -> !route.isSubroute()).toList()) {
      Set<String> types =
          context.getEndpoint(route.from()) instanceof ChangeEndpoint changes
              ? changes.types
              : Set.of();
      new HeaderCheck(subroutes, channels, files).check(route);
      new BodyCheck(subroutes, new TemplateCheck(compiler), types).check(route);
    }
    start(context, running);
    return assemble(context, running, channels, route -> subroutes.sourcesOf(route, files));
  }

  private static Map<ParsedRoute, ChannelSpec> channelsIn(
      List<ParsedRoute> routes, Subroutes subroutes) {
    Map<ParsedRoute, ChannelSpec> channels = new LinkedHashMap<>();
    Map<String, String> files = new HashMap<>();
    for (ParsedRoute route : routes.stream().filter(ParsedRoute::isChannel).toList()) {
      Medium medium = ChannelCheck.mediumOf(subroutes.stepsFrom(route));
      ChannelSpec channel =
          route.at(route.definition().getInput(), () -> ChannelSpec.parse(route.from(), medium));
      String earlier = files.putIfAbsent(channel.name(), route.file());
      if (earlier != null) {
        throw route.fault("the channel " + channel.name() + " is already defined in " + earlier);
      }
      channels.put(route, channel);
    }
    return channels;
  }

  private void addComponents(
      CamelContext context, Templates templates, Collection<ChannelSpec> channels) {
    extensions.addTo(context);
    // A rule that waited for a route to start would hold up every other.
    context.getComponent(ParsedRoute.DIRECT, DirectComponent.class).setBlock(false);
    context.addComponent(ChangeComponent.SCHEME, new ChangeComponent());
    context.addComponent(
        ChannelSpec.SCHEME, new OutboxComponent(channels.stream().map(ChannelSpec::name).toList()));
    context.addComponent(
        "mustache", new StepComponent((path, options) -> templates.mustache(path)));
    context.addComponent("letter", new StepComponent((path, options) -> templates.letter(path)));
  }

  /** A route at a time, so that whatever the checks have missed is still pinned on its route. */
  private static void start(DefaultCamelContext context, List<ParsedRoute> routes) {
    context.start();
    for (ParsedRoute route : routes) {
      var unused =
          route.at(
              route.definition().getInput(),
              () -> {
                context.addRouteDefinition(route.definition());
                return route;
              });
    }
  }

  private static RuleSet assemble(
      CamelContext context,
      List<ParsedRoute> routes,
      Map<ParsedRoute, ChannelSpec> specs,
      Function<ParsedRoute, List<String>> sources) {
    List<Rule> rules = new ArrayList<>();
    List<Channel> channels = new ArrayList<>();
    for (ParsedRoute parsed : routes) {
      Route route = context.getRoute(parsed.id());
      // Camel's own ways to switch a route off are autoStartup and precondition.
      if (route == null || !context.getRouteController().getRouteStatus(parsed.id()).isStarted()) {
        continue;
      }
      Processor steps = route.getConsumer().getProcessor();
      ChannelSpec spec = specs.get(parsed);
      if (route.getEndpoint() instanceof ChangeEndpoint changes) {
        rules.add(
            new Rule(
                parsed.id(),
                parsed.file(),
                Change.TYPES.stream().filter(changes.types::contains).toList(),
                changes.forEach,
                context,
                steps,
                sources.apply(parsed),
                new Overruns(Clock.systemUTC())));
      } else if (spec != null) {
        channels.add(new Channel(spec, context, steps));
      }
    }
    return new RuleSet(context, rules, List.copyOf(specs.values()), channels);
  }
}
