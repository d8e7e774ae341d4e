package io.askwire.launcher.inbox;

import static java.util.Map.entry;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** Everything that the inbox answers over HTTP, and to whom. */
final class Site implements HttpHandler {
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private interface Action {
    void answer(Call call) throws IOException;
  }

  private final Map<String, Action> actions;

  Site(Shelf<Mail> mails, Shelf<Post> posts, Inbox.Receives receives) {
    var viewer = new Viewer(mails);
    var mailHog = new MailHogApi(mails);
    var x = new XApi(posts);
    actions =
        Map.ofEntries(
            entry("GET /", call -> Viewer.file(call, "index.html", "text/html")),
            entry("GET /inbox.css", call -> Viewer.file(call, "inbox.css", "text/css")),
            entry("GET /inbox.js", call -> Viewer.file(call, "inbox.js", "text/javascript")),
            entry("GET /api/receives", call -> call.sendJson(200, receives)),
            entry("GET /api/mails", viewer::headings),
            entry("GET /api/mail", viewer::letter),
            entry("GET /api/mail/html", viewer::html),
            entry("GET /api/v2/messages", mailHog::list),
            entry("DELETE /api/v1/messages", mailHog::deleteAll),
            entry("POST /2/tweets", x::create),
            entry("GET /api/posts", x::list),
            entry("DELETE /api/posts", x::deleteAll));
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      var call = new Call(exchange);
      call.setHeader(
          "Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
      call.setHeader("X-Content-Type-Options", "nosniff");
      call.setHeader("Cache-Control", "no-store");
      var path = exchange.getRequestURI().getPath().replaceFirst("(?<=.)/$", "");
      var action = actions.get(exchange.getRequestMethod() + " " + path);
      if (isFromAnotherSite(call)) {
        call.refuse(403, "The inbox answers only its own page, at localhost.");
      } else if (action == null) {
        call.refuse(404, "The inbox has nothing at this method and path.");
      } else {
        action.answer(call);
      }
    }
  }

  /** Another site's page can point its own name at 127.0.0.1, but it cannot forge these two. */
  private static boolean isFromAnotherSite(Call call) {
    var host = call.header("Host");
    var origin = call.header("Origin");
    return !OWN_HOST.matcher(host).matches()
        || !(origin.isEmpty() || origin.equalsIgnoreCase("http://" + host));
  }
}
