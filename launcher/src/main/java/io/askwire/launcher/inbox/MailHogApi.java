package io.askwire.launcher.inbox;

import java.io.IOException;
import java.util.Map;

/** The two calls of MailHog's API that a test needs: list the mail, and delete it. */
record MailHogApi(Shelf<Mail> mails) {
  private static final int DEFAULT_LIMIT = 50;
  private static final int MAX_LIMIT = 250;

  void list(Call call) throws IOException {
    int start = call.number("start", 0);
    var page = mails.page(start, Math.min(call.number("limit", DEFAULT_LIMIT), MAX_LIMIT));
    // Each is converted as it is written, so a page of large mails is never in memory at once.
    var items = page.items().stream().map(MailHogMessage::of).iterator();
    call.sendJson(
        200,
        Map.of(
            "total", page.total(), "count", page.items().size(), "start", start, "items", items));
  }

  void deleteAll(Call call) throws IOException {
    mails.clear();
    call.send("text/plain", new byte[0]);
  }
}
