package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import io.askwire.router.status.History;
import io.askwire.router.status.Overview;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The console's paths: each page has its JSON under {@code /api}. */
public final class Site {
  private static final String API = "/api";

  private final Supplier<Overview> overviews;
  private final History history;
  private final Actions actions;
  private final MessagesPage messages;
  private final Pages pages;

  /** A relay keeps nothing that it has delivered, so it has no {@code keep}. */
  public Site(
      Supplier<Overview> overviews,
      History history,
      Actions actions,
      @Nullable Duration keep,
      Clock clock) {
    this.overviews = overviews;
    this.history = history;
    this.actions = actions;
    messages = new MessagesPage(history, overviews, keep);
    pages = new Pages(keep == null, clock);
  }

  static boolean isApi(HttpExchange http) {
    return http.getRequestURI().getPath().startsWith(API + "/");
  }

  Reply answer(HttpExchange http) throws IOException {
    String path = http.getRequestURI().getPath();
    Query query = Query.of(http.getRequestURI());
    return switch (http.getRequestMethod()) {
      case "GET", "HEAD" -> show(path, query);
      case "POST" ->
          isApi(http) ? actForScript(path.substring(API.length())) : actForPage(path, query);
      default -> throw new Refusal(405, "The console takes GET and POST.");
    };
  }

  private Reply show(String path, Query query) throws IOException {
    return switch (path) {
      case "/" -> pages.render("overview", query, OverviewPage.model(overviews.get()));
      case "/messages" -> showMessages(query);
      case "/console.css" -> asset(path, "text/css");
      case "/console.js" -> asset(path, "text/javascript");
      case "/api/status" -> Reply.json(200, overviews.get());
      case "/api/messages" -> Reply.json(200, Findings.of(query, history, overviews));
      case "/api/parked-changes" -> {
        Query parkedUnlessSaid =
            query.get("state").isEmpty() ? query.with("state", "parked") : query;
        yield Reply.json(200, history.parkedChanges(parkedUnlessSaid.lookup("before")));
      }
      default -> throw new Refusal(404, "There is no such page.");
    };
  }

  private Reply showMessages(Query query) {
    try {
      return pages.render("messages", query, messages.model(query));
    } catch (JdbiException e) {
      Reply page = pages.render("messages", query, Map.of("ledgerError", Text.cause(e)));
      return new Reply(503, page.headers(), page.body());
    }
  }

  private Reply actForScript(String path) {
    Actions.Result result = actions.perform(path);
    return Reply.json(
        200, Map.of("action", result.action(), "done", result.done(), "failed", result.failed()));
  }

  private Reply actForPage(String path, Query query) {
    Optional<Notice> notice;
    try {
      notice = actions.perform(path).notice().get();
    } catch (Refusal refusal) {
      notice = Optional.of(Notice.nothingDone(requireNonNull(refusal.getMessage())));
    } catch (JdbiException e) {
      notice =
          Optional.of(
              new Notice(
                  "bad",
                  "The database cannot be reached, so the result is unknown.",
                  Text.cause(e)));
    }
    String page =
        query.get("back").matches("/(messages)?\\?[\\w%&=+.*-]*") ? query.get("back") : "/?";
    return Reply.seeOther(page + notice.map(words -> "&notice=" + pages.keep(words)).orElse(""));
  }

  private static Reply asset(String path, String type) throws IOException {
    return Reply.of(type, Resources.toString(Resources.getResource("console" + path), UTF_8));
  }
}
