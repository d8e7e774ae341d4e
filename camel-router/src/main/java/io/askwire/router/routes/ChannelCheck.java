package io.askwire.router.routes;

import io.askwire.router.outbox.ChannelSpec;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A channel has delivered its message by the time that it ends. */
final class ChannelCheck {
  /** These hand the message to another thread, so it would count as delivered before it is. */
  private static final Set<String> DETACHING = Set.of("wireTap", "aggregate", "resequence", "seda");

  private static final Pattern PREPARING =
      Pattern.compile("(mustache|letter|cloudevent|mime|sign|direct):.*|x:defuse");
  private static final Set<String> OTHER_SENDING_STEPS =
      Set.of("bean", "process", "recipientList", "enrich");

  private ChannelCheck() {}

  static void check(ParsedRoute channel, List<Step> steps) {
    for (Step step : steps) {
      if (DETACHING.contains(step.name()) || DETACHING.contains(step.scheme())) {
        throw step.fault("a channel must deliver before it ends, and this step would finish later");
      }
      if (step.scheme().equals(ChannelSpec.SCHEME)) {
        throw step.fault("only a rule can send to the outbox");
      }
    }
    if (steps.stream().noneMatch(ChannelCheck::sends)) {
      throw channel.fault("the channel " + channel.id() + " sends its message nowhere");
    }
  }

  private static boolean sends(Step step) {
    return OTHER_SENDING_STEPS.contains(step.name())
        || (!step.target().isEmpty() && !PREPARING.matcher(step.target()).matches());
  }
}
