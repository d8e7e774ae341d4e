package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import io.askwire.router.status.History;
import io.askwire.router.status.History.MessageView;
import io.askwire.router.status.Lookup;
import io.askwire.router.status.Overview;
import io.askwire.router.status.Overview.ChannelView;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The console's pages, rendered from the templates in {@code console/}. */
public final class Pages {
  private static final int CHART_HEIGHT = 40;

  private final MustacheFactory templates = new DefaultMustacheFactory("console");
  private final Supplier<Overview> overviews;
  private final History history;
  private final Formats formats;
  private final @Nullable Duration keep;

  public record Bar(int x, int y, int height) {}

  public record ChannelCard(ChannelView view, List<Bar> bars, String peak, boolean hasParked) {}

  public record RuleRow(Overview.RuleView view, boolean hasParked) {}

  public record MessageRow(MessageView view, boolean isParked, boolean succeeded) {}

  /** A relay keeps nothing that it has delivered, so it has no {@code keep}. */
  public Pages(
      Supplier<Overview> overviews, History history, @Nullable Duration keep, Clock clock) {
    this.overviews = overviews;
    this.history = history;
    this.keep = keep;
    formats = new Formats(clock);
  }

  Reply overview(Query query) {
    Overview overview = overviews.get();
    return render(
        "overview",
        query,
        Map.of(
            "overview",
            overview,
            "cards",
            overview.channels().stream().filter(ChannelView::inUse).map(Pages::card).toList(),
            "unused",
            overview.channels().stream().filter(channel -> !channel.inUse()).toList(),
            "ruleRows",
            overview.routes().rules().stream()
                .map(rule -> new RuleRow(rule, rule.parked() > 0))
                .toList()));
  }

  Reply messages(Query query) {
    Lookup lookup = query.lookup();
    var messages = history.messages(lookup);
    boolean showsChanges =
        lookup.channel() == null && (lookup.state() == null || lookup.state().equals("parked"));
    Map<String, Object> model = new HashMap<>();
    model.put(
        "rows",
        messages.items().stream()
            .map(
                view ->
                    new MessageRow(
                        view, view.state().equals("parked"), view.state().equals("delivered")))
            .toList());
    model.put("hasRows", !messages.items().isEmpty());
    model.put(
        "older",
        messages.next() == null
            ? ""
            : query.link("/messages", "before", messages.next().toString()));
    model.put(
        "changes",
        showsChanges && query.get("before").isEmpty()
            ? history.parkedChanges(lookup).items()
            : List.of());
    model.put("onlyParked", "parked".equals(lookup.state()));
    model.put("keep", keep == null ? "" : Formats.span(keep));
    if (lookup.question() != null) {
      history
          .question(lookup.question())
          .ifPresentOrElse(known -> model.put("known", known), () -> model.put("unknown", true));
    }
    if (messages.items().isEmpty()) {
      Overview overview = overviews.get();
      model.put("overview", overview);
      model.put(
          "silent", overview.channels().stream().filter(channel -> !channel.configured()).toList());
    }
    return render("messages", query, model);
  }

  private Reply render(String page, Query query, Map<String, Object> model) {
    String here = query.link(page.equals("overview") ? "/" : "/" + page, "", "");
    Map<String, Object> frame =
        Map.of(
            "isRelay",
            keep == null,
            "query",
            query.values(),
            "back",
            URLEncoder.encode(here, UTF_8),
            "notice",
            notice(query));
    List<Object> scopes = new ArrayList<>(List.of(formats.sections(), frame, model));
    return Reply.of(
        "text/html",
        templates.compile(page + ".html").execute(new StringWriter(), scopes).toString());
  }

  /**
   * Made of numbers and fixed words only, so that a link cannot put words in the console's mouth.
   */
  private static String notice(Query query) {
    String done = query.get("done");
    String failed = query.get("failed");
    if (!(done + "," + failed).matches("\\d+,\\d+")) {
      return "";
    }
    return switch (query.get("action")) {
      case "pause" -> "Paused. Messages are stored until you resume.";
      case "resume" -> "Resumed.";
      case "discard" -> "Discarded " + done + ".";
      default ->
          "Retried "
              + done
              + "."
              + (failed.equals("0") ? "" : " The rule failed again on " + failed + ".");
    };
  }

  private static ChannelCard card(ChannelView channel) {
    double peak = Collections.max(channel.rate());
    List<Bar> bars = new ArrayList<>();
    for (double rate : channel.rate()) {
      int height = rate == 0 ? 0 : Math.max((int) (CHART_HEIGHT * rate / peak), 2);
      bars.add(new Bar(bars.size() * 5, CHART_HEIGHT - height, height));
    }
    return new ChannelCard(
        channel,
        bars,
        String.format(Locale.ENGLISH, peak < 10 ? "%.1f" : "%,.0f", peak),
        channel.parked() > 0);
  }
}
