package io.askwire.router.routes;

import io.askwire.router.outbox.ChannelSpec;
import io.askwire.router.outbox.Medium;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A channel sends its message somewhere, and not back to the outbox. */
final class ChannelCheck {

  private static final Pattern PREPARING =
      Pattern.compile("(mustache|letter|cloudevent|mime|sign|direct):.*|x:defuse");
  private static final Set<String> OTHER_SENDING_STEPS =
      Set.of("bean", "process", "recipientList", "enrich");

  private ChannelCheck() {}

  static void check(ParsedRoute channel, List<Step> steps) {
    for (Step step : steps) {

      if (step.scheme().equals(ChannelSpec.SCHEME)) {
        throw step.fault("only a rule can send to the outbox");
      }
    }
    if (steps.stream().noneMatch(ChannelCheck::sends)) {
      throw channel.fault("the channel " + channel.id() + " sends its message nowhere");
    }
  }

  static Medium mediumOf(List<Step> steps) {
    if (steps.stream().anyMatch(step -> step.scheme().matches("mime|smtps?"))) {
      return Medium.MAIL;
    }
    return steps.stream().anyMatch(step -> step.scheme().matches("x|twitter-.+"))
        ? Medium.X
        : Medium.OTHER;
  }

  private static boolean sends(Step step) {
    return OTHER_SENDING_STEPS.contains(step.name())
        || (!step.target().isEmpty() && !PREPARING.matcher(step.target()).matches());
  }
}
