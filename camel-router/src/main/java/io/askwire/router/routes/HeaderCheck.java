package io.askwire.router.routes;

import static java.util.Objects.requireNonNullElse;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.MailHeaders;
import io.askwire.router.outbox.Medium;
import io.askwire.router.support.Addresses;
import jakarta.mail.internet.AddressException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.model.SetHeaderDefinition;
import org.apache.camel.model.language.ExpressionDefinition;

/**
 * Finds a header that would vanish: one that no channel of its rule sends, and that no step or
 * template reads.
 */
record HeaderCheck(Subroutes subroutes, Map<ParsedRoute, ChannelSpec> channels, RouteFiles files) {
  /** What camel-http leaves out, since it is about the connection. */
  private static final Pattern NOT_SENT_BY_HTTP =
      Pattern.compile(
          "(?i)Content-Length|Host|Cache-Control|Connection|Date|Pragma|Trailer|Transfer-Encoding|Upgrade|Via|Warning");

  private static final Pattern ASKWIRES =
      Pattern.compile("(?i)To|Askwire(Html|MessageId|Reply|RoutingKey)");

  void check(ParsedRoute route) {
    List<Step> steps = subroutes.stepsFrom(route);
    if (route.isRule() && !route.from().contains("forEach=")) {
      requireRecipient(steps);
    }
    for (Step step : steps) {
      for (SetHeaderDefinition header : step.headersSet()) {
        String name = header.getName();
        List<ParsedRoute> targets =
            route.isChannel() ? List.of(route) : channelsOf(after(step, steps));
        Optional<String> fault =
            MailHeaders.whyRefused(name)
                .or(() -> badAddress(name, header))
                .filter(any -> targets.stream().anyMatch(this::writesMime))
                .or(
                    () ->
                        isRead(name, route, targets)
                            ? Optional.empty()
                            : vanishing(name, route, targets));
        if (fault.isPresent()) {
          throw step.fault(fault.get());
        }
      }
    }
  }

  private static List<Step> after(Step step, List<Step> steps) {
    return steps.subList(steps.indexOf(step), steps.size()).stream()
        .filter(later -> later.scheme().equals(ChannelSpec.SCHEME))
        .filter(later -> steps.stream().noneMatch(outer -> outer.separates(step, later)))
        .toList();
  }

  private void requireRecipient(List<Step> steps) {
    if (steps.stream().noneMatch(step -> step.sets(Headers.TO))) {
      for (Step step : steps) {
        if (channelsOf(List.of(step)).stream().anyMatch(this::takesRecipientFromRule)) {
          throw step.fault("a mail needs a recipient: set the header To");
        }
      }
    }
  }

  private Optional<String> vanishing(String name, ParsedRoute route, List<ParsedRoute> targets) {
    // In a channel, a header may steer any component.
    if ((route.isChannel() && !writesMime(route)) || ASKWIRES.matcher(name).matches()) {
      return Optional.empty();
    }
    if (targets.isEmpty()) {
      return Optional.of(name + " is set where no to: outbox: follows")
          .filter(any -> isCarriedByMail(name));
    }
    if (Headers.isCamels(name)) {
      return route.isChannel()
          ? Optional.empty()
          : Optional.of(
              "the outbox does not store Camel's own headers: set "
                  + name
                  + " in the channel's route");
    }
    return targets.stream().anyMatch(channel -> sends(channel, name))
        ? Optional.empty()
        : Optional.of(
            "the header %s would not be sent, and nothing reads it. A mail has To, Subject, From, Reply-To, List-Id and X- headers, and a post on X has none"
                .formatted(name));
  }

  private boolean sends(ParsedRoute channel, String name) {
    List<Step> steps = subroutes.stepsFrom(channel);
    if (runsOwnCode(steps.stream())) {
      return true;
    }
    if (writesMime(channel)) {
      return isCarriedByMail(name);
    }
    boolean usesHttp = steps.stream().anyMatch(step -> step.target().matches("(https?:|\\{\\{).*"));
    return !Headers.isAskwires(name)
        && ChannelCheck.mediumOf(steps) != Medium.X
        && !(usesHttp && NOT_SENT_BY_HTTP.matcher(name).matches());
  }

  private static boolean isCarriedByMail(String name) {
    return name.equalsIgnoreCase(Headers.SUBJECT)
        || MailHeaders.isAddress(name)
        || MailHeaders.isText(name);
  }

  /** As in {@code ${header.NAME}}, {@code {{headers.NAME}}} and {@code header: NAME}. */
  private boolean isRead(String name, ParsedRoute route, List<ParsedRoute> targets) {
    Pattern use =
        Pattern.compile(
            "(?i)\\bheaders?(As)?[.:\\[(] *['\"]?" + Pattern.quote(name) + "(?![\\w-])");
    return Stream.concat(Stream.of(route), targets.stream())
        .flatMap(each -> subroutes.sourcesOf(each, files).stream())
        .anyMatch(text -> use.matcher(text).find());
  }

  /** An expression's value is known only at delivery, but a comma beside it makes a list. */
  private static Optional<String> badAddress(String name, SetHeaderDefinition header) {
    boolean isTo = name.equalsIgnoreCase(Headers.TO);
    ExpressionDefinition expression = header.getExpressionType();
    if (!(isTo || MailHeaders.isAddress(name))
        || expression == null
        || !expression.getLanguage().matches("constant|simple")) {
      return Optional.empty();
    }
    String text = requireNonNullElse(expression.getExpression(), "").strip();
    String literal = text.replaceAll("\\$\\{.*?}+|\\{\\{.*?}}", "");
    try {
      if (literal.equals(text)) {
        var unused = isTo ? Addresses.single(text) : Addresses.named(text);
      } else if (isTo && literal.matches("(?s).*[,;<].*")) {
        throw new AddressException();
      }
      return Optional.empty();
    } catch (AddressException e) {
      return Optional.of(
          name
              + " must be one single address"
              + (isTo ? "; for several people, split a list and set To for each" : ""));
    }
  }

  private List<ParsedRoute> channelsOf(List<Step> steps) {
    return channels.entrySet().stream()
        .filter(
            channel ->
                steps.stream()
                    .anyMatch(
                        step ->
                            step.target()
                                .equals(ChannelSpec.SCHEME + ":" + channel.getValue().name())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean writesMime(ParsedRoute channel) {
    return subroutes.stepsFrom(channel).stream().anyMatch(step -> step.scheme().equals("mime"));
  }

  /** A channel may name the recipient itself, and its own Java might. */
  private boolean takesRecipientFromRule(ParsedRoute channel) {
    return subroutes.stepsFrom(channel).stream()
        .takeWhile(step -> !step.sets(Headers.TO) && !runsOwnCode(Stream.of(step)))
        .anyMatch(step -> step.scheme().equals("mime"));
  }

  private static boolean runsOwnCode(Stream<Step> steps) {
    return steps.anyMatch(
        step -> step.name().matches("bean|process") || step.scheme().equals("bean"));
  }
}
