package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import java.util.List;
import java.util.regex.Pattern;

/** Tests that read pages and send forms as a browser does. */
abstract class OnPages extends SharedApp {
  static final String FORM = "application/x-www-form-urlencoded";

  static Reply visit(String path) {
    return app.send(app.request(path).header("Accept", "text/html"));
  }

  static String html(Reply reply, int status) {
    assertThat(reply.status()).as(reply.response().body()).isEqualTo(status);
    assertThat(reply.header("Content-Type")).startsWith("text/html");
    return reply.response().body();
  }

  static String page(String path) {
    return html(visit(path), 200);
  }

  static Reply submit(String path, String form) {
    return app.post(path, form, "Content-Type", FORM, "Accept", "text/html");
  }

  /** The first group of each match. */
  static List<String> all(String pattern, String html) {
    return Pattern.compile(pattern).matcher(html).results().map(match -> match.group(1)).toList();
  }
}
