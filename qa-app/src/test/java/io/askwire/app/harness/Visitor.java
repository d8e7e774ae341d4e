package io.askwire.app.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Does what a browser does with cookies and forms, but follows no redirect. */
public final class Visitor {
  private final App app;
  private final Map<String, String> cookies;

  public Visitor(App app) {
    this(app, new HashMap<>());
  }

  private Visitor(App app, Map<String, String> cookies) {
    this.app = app;
    this.cookies = cookies;
  }

  /** The same browser, as a load balancer sends it to another instance. */
  public Visitor at(App instance) {
    return new Visitor(instance, cookies);
  }

  public static String find(String pattern, Reply page) {
    Matcher found = Pattern.compile(pattern).matcher(page.response().body());
    assertThat(found.find()).as("%s in %s", pattern, page.response().body()).isTrue();
    return found.group(1);
  }

  public Reply open(String target) {
    return send(app.request(target));
  }

  /** Takes names and values in turn. */
  public Reply submit(String target, String... fields) {
    StringJoiner form = new StringJoiner("&");
    for (int i = 0; i < fields.length; i += 2) {
      form.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
    }
    return send(
        app.request(target)
            .setHeader("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form.toString())));
  }

  /** Presses the button on the page that a sign-in link leads to. */
  public Reply redeem(String link) {
    return submit(
        "/sign-in/link", "token", URI.create(link).getQuery().substring("token=".length()));
  }

  public String csrfToken() {
    return find("name=\"csrf\" value=\"([^\"]+)", open("/account"));
  }

  /** The value for an Authorization header. */
  public String newApiToken() {
    Reply page = submit("/account/tokens", "csrf", csrfToken(), "purpose", "A script");
    return "Bearer " + find("id=\"token\" value=\"([^\"]+)", page);
  }

  public String cookieHeader() {
    return cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
  }

  private Reply send(HttpRequest.Builder request) {
    if (!cookies.isEmpty()) {
      request.header("Cookie", cookieHeader());
    }
    Reply reply = app.send(request.header("Accept", "text/html,*/*;q=0.8"));
    for (String header : reply.response().headers().allValues("Set-Cookie")) {
      HttpCookie cookie = HttpCookie.parse(header).get(0);
      cookies.compute(
          cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue());
    }
    return reply;
  }
}
