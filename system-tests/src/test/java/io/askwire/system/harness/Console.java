package io.askwire.system.harness;

import static io.askwire.system.harness.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The router's JSON API and metrics, as an operator's script uses them. */
public record Console(Http http) {
  public interface Edit {
    void save() throws IOException;
  }

  public JsonNode status() {
    return succeeded(http.get("/api/status")).json();
  }

  public JsonNode channel(String name) {
    return named(status().required("channels"), "name", name);
  }

  public void awaitChannel(String name, String state) {
    await(name + " is " + state)
        .untilAsserted(() -> assertThat(channel(name).path("state").asText()).isEqualTo(state));
  }

  /** Saves an edit of the routes, and waits until it is in force. */
  public void putIntoForce(Edit edit) throws IOException {
    int next = status().at("/routes/version").asInt() + 1;
    edit.save();
    await("the edit is live")
        .untilAsserted(
            () -> {
              JsonNode routes = status().required("routes");
              assertThat(routes.path("version").asInt())
                  .as(routes.path("rejection").asText())
                  .isEqualTo(next);
            });
  }

  public JsonNode rule(String id) {
    return named(status().requiredAt("/routes/rules"), "id", id);
  }

  /** The first page of messages for an address or a question, newest first. */
  public List<JsonNode> lookUp(Object what) {
    return items("/api/messages?q=" + URLEncoder.encode(what.toString(), UTF_8));
  }

  public List<JsonNode> items(String path) {
    return succeeded(http.get(path)).json().required("items").valueStream().toList();
  }

  /** POSTs an action such as {@code channels/mail/retry}, and returns to how many it was done. */
  public int perform(String action) {
    return succeeded(http.post("/api/" + action)).json().required("done").asInt();
  }

  /** The value of a series, which is named with its labels. */
  public double metric(String series) {
    return succeeded(http.get("/q/metrics"))
        .body()
        .lines()
        .filter(line -> line.startsWith(series + " "))
        .map(line -> Double.valueOf(line.substring(series.length())))
        .findAny()
        .orElseThrow(() -> new AssertionError("There is no metric " + series));
  }

  /** The pages, the API, the metrics and the health report, as one text. */
  public String allThatIsShown() {
    return Stream.of(
            "/", "/messages", "/api/status", "/api/messages", "/q/metrics", "/q/health/ready")
        .map(path -> succeeded(http.get(path)).body())
        .collect(Collectors.joining());
  }

  private static JsonNode named(JsonNode array, String field, String name) {
    return array
        .valueStream()
        .filter(item -> item.path(field).asText().equals(name))
        .findAny()
        .orElseThrow(() -> new AssertionError("There is no " + name + " in " + array));
  }

  private static Http.Response succeeded(Http.Response response) {
    assertThat(response.status()).as(response.body()).isEqualTo(200);
    return response;
  }
}
