package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import io.askwire.router.status.History;
import io.askwire.router.status.Overview;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The console's pages, rendered from the templates in {@code console/}. */
public final class Pages {
  private final MustacheFactory templates = new DefaultMustacheFactory("console");
  private final Supplier<Overview> overviews;
  private final History history;
  private final Formats formats;
  private final @Nullable Duration keep;

  /** A relay keeps nothing that it has delivered, so it has no {@code keep}. */
  public Pages(
      Supplier<Overview> overviews, History history, @Nullable Duration keep, Clock clock) {
    this.overviews = overviews;
    this.history = history;
    this.keep = keep;
    formats = new Formats(clock);
  }

  Reply overview(Query query) {
    return render("overview", query, OverviewPage.model(overviews.get()));
  }

  Reply messages(Query query) {
    return render("messages", query, new MessagesPage(history, overviews, keep).model(query));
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
}
