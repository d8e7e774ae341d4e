package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.askwire.router.support.Json;
import java.io.IOException;
import java.util.Map;

/** A whole HTTP response. */
record Reply(int status, Map<String, String> headers, String body) {
  private static final Map<String, String> ALWAYS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  static Reply of(String type, String body) {
    return new Reply(200, Map.of("Content-Type", type + "; charset=utf-8"), body);
  }

  static Reply json(int status, Object value) {
    return new Reply(status, Map.of("Content-Type", "application/json"), Json.write(value));
  }

  static Reply seeOther(String path) {
    return new Reply(303, Map.of("Location", path), "");
  }

  void send(HttpExchange http) throws IOException {
    byte[] bytes = http.getRequestMethod().equals("HEAD") ? new byte[0] : body.getBytes(UTF_8);
    ALWAYS.forEach(http.getResponseHeaders()::set);
    headers.forEach(http.getResponseHeaders()::set);
    http.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    http.getResponseBody().write(bytes);
  }
}
