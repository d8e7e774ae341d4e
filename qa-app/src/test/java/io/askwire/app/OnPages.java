package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.Reply;
import io.askwire.app.harness.SharedApp;
import io.askwire.app.harness.Visitor;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;

/** Tests that read pages and send forms as a browser does. */
abstract class OnPages extends SharedApp {
  static final String FORM = "application/x-www-form-urlencoded";

  private static String cookie;
  private static String csrf;

  @BeforeEach
  void beAStranger() {
    cookie = "";
    csrf = "";
  }

  static void signIn(String email) {
    var visitor = new Visitor(app);
    visitor.submit("/sign-in", "email", email);
    cookie = visitor.cookieHeader();
    csrf = "&csrf=" + visitor.csrfToken();
  }

  static Reply visit(String path) {
    return app.send(app.request(path).header("Accept", "text/html").header("Cookie", cookie));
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
    return app.post(
        path, form + csrf, "Content-Type", FORM, "Accept", "text/html", "Cookie", cookie);
  }

  /** The first group of each match. */
  static List<String> all(String pattern, String html) {
    return Pattern.compile(pattern).matcher(html).results().map(match -> match.group(1)).toList();
  }
}
