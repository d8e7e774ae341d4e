package io.askwire.launcher.inbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** One HTTP request, and the ways to answer it. */
record Call(HttpExchange exchange) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_BODY_BYTES = 64 << 10;

  String header(String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }

  String parameter(String name) {
    var query = Objects.toString(exchange.getRequestURI().getQuery(), "");
    var match = Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(query);
    return match.find() ? match.group(1) : "";
  }

  /** A positive number from the query. As in MailHog, anything else counts as left out. */
  int number(String name, int otherwise) {
    var text = parameter(name);
    return text.matches("[1-9]\\d{0,8}") ? Integer.parseInt(text) : otherwise;
  }

  JsonNode body() throws IOException {
    return JSON.readTree(exchange.getRequestBody().readNBytes(MAX_BODY_BYTES));
  }

  void setHeader(String name, String value) {
    exchange.getResponseHeaders().set(name, value);
  }

  void send(String contentType, byte[] body) throws IOException {
    setHeader("Content-Type", contentType + "; charset=utf-8");
    exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  void sendJson(int status, Object body) throws IOException {
    setHeader("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, 0);
    JSON.writeValue(exchange.getResponseBody(), body);
  }

  void refuse(int status, String detail) throws IOException {
    sendJson(status, Map.of("status", status, "detail", detail));
  }
}
