package io.askwire.launcher.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Optional;

/** Serves the inbox's page, and the mail that it shows. */
record Viewer(Shelf<Mail> mails) {
  /** A mail's HTML runs no script, loads nothing, and has no access to the page around it. */
  private static final String MAIL_POLICY =
      "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none';"
          + " style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

  static void file(Call call, String name, String contentType) throws IOException {
    try (var file = requireNonNull(Viewer.class.getResourceAsStream(name))) {
      call.send(contentType, file.readAllBytes());
    }
  }

  void headings(Call call) throws IOException {
    var page = mails.page(call.number("start", 0), call.number("limit", 100));
    var headings = page.items().stream().map(Letter.Heading::of).toList();
    call.sendJson(200, new Shelf.Page<>(page.total(), headings));
  }

  void letter(Call call) throws IOException {
    var letter = findOrRefuse(call);
    if (letter.isPresent()) {
      call.sendJson(200, letter.get());
    }
  }

  void html(Call call) throws IOException {
    var letter = findOrRefuse(call);
    if (letter.isPresent()) {
      call.setHeader("Content-Security-Policy", MAIL_POLICY);
      call.send("text/html", (letter.get().html() + "<base target=_blank>").getBytes(UTF_8));
    }
  }

  private Optional<Letter> findOrRefuse(Call call) throws IOException {
    var letter = mails.find(call.parameter("id")).map(Letter::of);
    if (letter.isEmpty()) {
      call.refuse(404, "The inbox has no such mail.");
    }
    return letter;
  }
}
