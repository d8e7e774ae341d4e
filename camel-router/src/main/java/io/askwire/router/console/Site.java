package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import io.askwire.router.status.History;
import io.askwire.router.status.Overview;
import java.io.IOException;
import java.util.function.Supplier;

/** The console's paths: each page has its JSON under {@code /api}. */
public record Site(Supplier<Overview> overviews, History history, Actions actions, Pages pages) {
  private static final String API = "/api";

  static boolean isApi(HttpExchange http) {
    return http.getRequestURI().getPath().startsWith(API + "/");
  }

  Reply answer(HttpExchange http) throws IOException {
    String path = http.getRequestURI().getPath();
    Query query = Query.of(http.getRequestURI());
    return switch (http.getRequestMethod()) {
      case "GET", "HEAD" -> show(path, query);
      case "POST" ->
          isApi(http)
              ? Reply.json(200, actions.perform(path.substring(API.length())))
              : back(query, actions.perform(path));
      default -> throw new Refusal(405, "The console takes GET and POST.");
    };
  }

  private Reply show(String path, Query query) throws IOException {
    return switch (path) {
      case "/" -> pages.overview(query);
      case "/messages" -> pages.messages(query);
      case "/console.css" -> asset(path, "text/css");
      case "/console.js" -> asset(path, "text/javascript");
      case "/api/status" -> Reply.json(200, overviews.get());
      case "/api/messages" -> Reply.json(200, history.messages(query.lookup()));
      case "/api/parked-changes" -> Reply.json(200, history.parkedChanges(query.lookup()));
      default -> throw new Refusal(404, "There is no such page.");
    };
  }

  private static Reply back(Query query, Actions.Result result) {
    String page =
        query.get("back").matches("/(messages)?\\?[\\w%&=+.*-]*") ? query.get("back") : "/?";
    return Reply.seeOther(
        page
            + "&action="
            + result.action()
            + "&done="
            + result.done()
            + "&failed="
            + result.failed());
  }

  private static Reply asset(String path, String type) throws IOException {
    return Reply.of(type, Resources.toString(Resources.getResource("console" + path), UTF_8));
  }
}
