package io.askwire.router.console;

import static java.util.Objects.requireNonNull;

import io.askwire.router.status.Overview;
import io.askwire.router.status.Overview.ChannelView;
import io.askwire.router.status.Overview.RuleView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** All that is not as it should be, for the top of the overview. */
final class Troubles {
  private static final int MOST_LAG_SECONDS = 60;
  private static final String PARKED = "/messages?state=parked";

  /**
   * One banner.
   *
   * @param id names it in the page
   * @param detail a server's or a library's own words; may be empty, as may the link
   */
  public record Trouble(String id, boolean isGrave, String text, String detail, String link) {}

  private final List<Trouble> found = new ArrayList<>();

  private Troubles() {}

  static List<Trouble> in(Overview overview) {
    var troubles = new Troubles();
    if (overview.ledgerError() != null) {
      troubles.grave(
          "ledger",
          "The database cannot be read, so channels and backlogs are unknown.",
          overview.ledgerError(),
          "");
    }
    troubles.addCapture(overview.capture());
    troubles.addRoutes(overview.routes());
    overview.channels().stream().filter(ChannelView::inUse).forEach(troubles::addChannel);
    overview.routes().rules().forEach(troubles::addRule);
    return troubles.found;
  }

  private void addCapture(Overview.Capture capture) {
    Double lag = capture.lagSeconds();
    if (capture.state().equals("failing")) {
      grave(
          "capture-stopped",
          "Capture has stopped, so new posts notify nobody yet.",
          capture.detail(),
          "");
    } else if (!capture.streaming()) {
      mild("capture-stopped", "Capture is " + capture.detail() + ".");
    } else if (lag != null && lag > MOST_LAG_SECONDS) {
      mild("lag", "Capture is " + Formats.span(Duration.ofSeconds(lag.longValue())) + " behind.");
    }
  }

  private void addRoutes(Overview.Routes routes) {
    if (routes.rejection() != null) {
      grave(
          "rejection",
          "Your last edit was refused. The old routes keep running, but the router will not start again until you mend it.",
          routes.rejection(),
          "");
    }
    if (routes.needsRestart()) {
      mild("restart", "capture.yaml has changed, which needs a restart.");
    }
  }

  private void addChannel(ChannelView channel) {
    String link = "/messages?channel=" + channel.name();
    if (!channel.state().equals("unknown")) {
      boolean isGrave = !channel.state().matches("paused|limited|off");
      Reasons.holdingUp(channel)
          .ifPresent(
              words -> found.add(new Trouble("held-" + channel.name(), isGrave, words, "", link)));
    }
    if (channel.hasParked()) {
      String text =
          "Parked on "
              + channel.name()
              + ": "
              + Formats.counted(requireNonNull(channel.parked()), "message")
              + ".";
      grave("parked-" + channel.name(), text, "", link + "&state=parked");
    }
  }

  private void addRule(RuleView rule) {
    if (rule.suspended()) {
      grave(
          "suspended-" + rule.id(),
          "The rule "
              + rule.id()
              + " keeps running out of time, and is suspended until you edit it.",
          "",
          PARKED);
    }
    if (rule.hasParked()) {
      String text =
          "Parked for the rule "
              + rule.id()
              + ": "
              + Formats.counted(requireNonNull(rule.parked()), "change")
              + ".";
      grave("failed-" + rule.id(), text, "", PARKED);
    }
  }

  private void grave(String id, String text, String detail, String link) {
    found.add(new Trouble(id, true, text, detail, link));
  }

  private void mild(String id, String text) {
    found.add(new Trouble(id, false, text, "", ""));
  }
}
