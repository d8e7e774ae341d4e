package io.askwire.router.console;

import io.askwire.router.status.Overview;
import io.askwire.router.status.Overview.ChannelView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What {@code overview.html} shows: a card with a chart for each channel in use, and the rules. */
final class OverviewPage {
  private static final int CHART_HEIGHT = 40;

  public record Bar(int x, int y, int height) {}

  public record ChannelCard(ChannelView view, List<Bar> bars, String peak) {}

  private OverviewPage() {}

  static Map<String, Object> model(Overview overview) {
    List<ChannelView> channels = overview.channels();
    var cards = channels.stream().filter(ChannelView::inUse).map(OverviewPage::card).toList();
    var unused = channels.stream().filter(channel -> !channel.inUse()).toList();
    return Map.of(
        "overview", overview, "troubles", Troubles.in(overview), "cards", cards, "unused", unused);
  }

  private static ChannelCard card(ChannelView channel) {
    double peak = Collections.max(channel.rate());
    List<Bar> bars = new ArrayList<>();
    for (double rate : channel.rate()) {
      int height = rate == 0 ? 0 : Math.max((int) (CHART_HEIGHT * rate / peak), 2);
      bars.add(new Bar(bars.size() * 5, CHART_HEIGHT - height, height));
    }
    return new ChannelCard(
        channel, bars, String.format(Locale.ENGLISH, peak < 10 ? "%.1f" : "%,.0f", peak));
  }
}
