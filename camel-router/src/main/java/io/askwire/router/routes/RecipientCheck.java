package io.askwire.router.routes;

import static java.util.stream.Collectors.toSet;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Headers;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a rule whose every mail would be parked for want of a recipient. A channel sends mail if it
 * has the step {@code mime:message}, whatever its name.
 */
record RecipientCheck(Subroutes subroutes, Map<ParsedRoute, ChannelSpec> channels) {
  void check(List<ParsedRoute> routes) {
    Set<String> wantRecipient =
        channels.entrySet().stream()
            .filter(channel -> takesRecipientFromRule(channel.getKey()))
            .map(channel -> ChannelSpec.SCHEME + ":" + channel.getValue().name())
            .collect(toSet());
    routes.stream()
        .filter(route -> route.isRule() && !route.from().contains("forEach="))
        .map(subroutes::stepsFrom)
        .filter(steps -> steps.stream().noneMatch(RecipientCheck::setsRecipient))
        .flatMap(List::stream)
        .filter(step -> wantRecipient.contains(step.target()))
        .findFirst()
        .ifPresent(
            step -> {
              throw step.fault("a mail needs a recipient: set the header To");
            });
  }

  /** A channel may name the recipient itself, and its own Java might. */
  private boolean takesRecipientFromRule(ParsedRoute channel) {
    return subroutes.stepsFrom(channel).stream()
        .takeWhile(
            step ->
                !setsRecipient(step)
                    && !step.name().matches("bean|process")
                    && !step.scheme().equals("bean"))
        .anyMatch(step -> step.scheme().equals("mime"));
  }

  private static boolean setsRecipient(Step step) {
    return step.headersSet().stream().anyMatch(Headers.TO::equalsIgnoreCase);
  }
}
