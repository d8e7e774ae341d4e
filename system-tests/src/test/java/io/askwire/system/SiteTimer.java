package io.askwire.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.askwire.system.harness.Http;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Times requests one after another, from a script and from a browser that is signed in. */
final class SiteTimer {
  /** The most requests of one kind. */
  static final int REQUESTS = 90;

  static final String VISITOR = "visitor@example.com";

  private static final int FEWEST_REQUESTS = 9;
  private static final Duration ENOUGH = Duration.ofSeconds(1);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient script =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final HttpClient browser =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .cookieHandler(new CookieManager())
          .build();
  private final Http app;
  private String csrf = "";

  SiteTimer(Http app) throws Exception {
    this.app = app;
    String home = send(browser, form("/sign-in", Map.of("email", VISITOR, "next", "/account")));
    csrf =
        Pattern.compile("name=\"csrf\" value=\"([^\"]+)")
            .matcher(home)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
  }

  /** Prints one row of the table. A form's time includes the page that it leads to. */
  void compare(String what, IntFunction<HttpRequest> api, IntFunction<HttpRequest> page)
      throws Exception {
    System.out.printf("| %s | %s | %s |%n", what, time(script, api), time(browser, page));
  }

  HttpRequest call(String method, String path) {
    return request(path, "application/json").method(method, BodyPublishers.noBody()).build();
  }

  HttpRequest call(String method, String path, Map<String, ?> body) {
    return request(path, "application/json")
        .header("Content-Type", "application/json")
        .method(method, BodyPublishers.ofString(JSON.valueToTree(body).toString()))
        .build();
  }

  HttpRequest page(String path) {
    return request(path, "text/html").build();
  }

  HttpRequest form(String path, Map<String, ?> fields) {
    var body = new StringJoiner("&").add("csrf=" + csrf);
    fields.forEach((name, value) -> body.add(name + "=" + URLEncoder.encode("" + value, UTF_8)));
    return request(path, "text/html")
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(BodyPublishers.ofString(body.toString()))
        .build();
  }

  private HttpRequest.Builder request(String path, String accept) {
    return HttpRequest.newBuilder(URI.create(app.url(path))).header("Accept", accept);
  }

  /**
   * The median and the p95, after a first third that warms up. Slow requests are sent less often.
   */
  private static String time(HttpClient client, IntFunction<HttpRequest> requests)
      throws Exception {
    List<Double> millis = new ArrayList<>();
    long end = System.nanoTime() + ENOUGH.toNanos();
    for (int n = 0; n < REQUESTS && (n < FEWEST_REQUESTS || System.nanoTime() < end); n++) {
      HttpRequest request = requests.apply(n);
      long start = System.nanoTime();
      send(client, request);
      millis.add((System.nanoTime() - start) / 1e6);
    }
    List<Double> warm = millis.stream().skip(millis.size() / 3).sorted().toList();
    return "%.1f / %.1f".formatted(warm.get(warm.size() / 2), warm.get(warm.size() * 95 / 100));
  }

  private static String send(HttpClient client, HttpRequest request) throws Exception {
    var response = client.send(request, BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s: %s", request, response.body()).isBetween(200, 204);
    return response.body();
  }
}
