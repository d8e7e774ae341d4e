package io.askwire.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;

/** A REST client for one loopback port. */
public record Http(int port, Map<String, String> headers) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record Response(int status, String body, HttpHeaders headers) {
    public String header(String name) {
      return headers.firstValue(name).orElseThrow();
    }

    public JsonNode json() {
      return Json.parse(body);
    }
  }

  public Http(int port) {
    this(port, Map.of());
  }

  /** A client that sends this header too. */
  public Http with(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(name, value);
    return new Http(port, more);
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  public Response post(String path) {
    return send("POST", path, "");
  }

  public Response get(String path) {
    return send("GET", path, "");
  }

  /** POSTs a resource, expects 201 and returns the id. */
  public long create(String path, String json) {
    Response response = send("POST", path, json);
    assertThat(response.status()).as(response.body()).isEqualTo(201);
    return response.json().required("id").asLong();
  }

  public Response send(String method, String path, String json) {
    var request =
        HttpRequest.newBuilder(URI.create(url(path)))
            .timeout(Patience.LIMIT)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(json));
    headers.forEach(request::setHeader);
    try {
      var response = CLIENT.send(request.build(), BodyHandlers.ofString());
      return new Response(response.statusCode(), response.body(), response.headers());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
