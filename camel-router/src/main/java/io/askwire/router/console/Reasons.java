package io.askwire.router.console;

import io.askwire.router.delivery.ChannelHealth;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.status.Overview;
import io.askwire.router.status.Overview.ChannelView;
import java.util.Optional;
import java.util.function.Supplier;

/** Says in words why a message, or a channel's messages, have not gone. */
final class Reasons {
  private Reasons() {}

  static String of(MessageView message, Supplier<Overview> overview) {
    return switch (message.state()) {
      case "delivered" -> "The server took it.";
      case "withheld" -> "Not sent: " + message.lastReply() + ".";
      case "parked" -> "Refused. It waits for you to retry or discard it.";
      case "discarded" -> "Not sent: an operator discarded it.";
      default ->
          overview.get().channels().stream()
              .filter(channel -> channel.name().equals(message.channel()))
              .findAny()
              .flatMap(Reasons::holdingUp)
              .orElse(
                  message.state().equals("deferred")
                      ? "It failed, and will be tried again."
                      : "It is in line.");
    };
  }

  /** Empty if the channel is delivering. */
  static Optional<String> holdingUp(ChannelView channel) {
    ChannelHealth.Failure error = channel.lastError();
    String words =
        switch (channel.state()) {
          case "paused" -> "is paused.";
          case "down" -> "is down" + (error == null ? "." : ": " + error.reply());
          case "stalled" -> "has a backlog, and has delivered nothing for a minute.";
          case "limited" -> "has used up its rate for now.";
          case "off" -> "is turned off.";
          case "unconfigured" ->
              "lacks the setting " + String.join(", ", channel.missingSettings()) + ".";
          case "unrouted" -> "has no route that runs.";
          case "unknown" -> "is in an unknown state, since the database cannot be read.";
          default -> null;
        };
    return Optional.ofNullable(words).map(state -> "The channel " + channel.name() + " " + state);
  }
}
