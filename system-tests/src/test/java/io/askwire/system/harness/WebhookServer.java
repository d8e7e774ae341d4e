package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;

/** Receives webhooks, and refuses those that it is told to. */
public final class WebhookServer implements AutoCloseable {
  public record Call(String method, String target, HttpHeaders headers, String body, int status) {
    public JsonNode json() {
      return Json.parse(body);
    }
  }

  private record Refusal(String text, int status) {}

  private final HttpServer server;
  private final List<Call> calls = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>();

  public WebhookServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  public String url(String target) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + target;
  }

  /** The next call whose body holds the text gets this status. */
  public synchronized void refuseOnce(String text, int status) {
    refusals.add(new Refusal(text, status));
  }

  /** The calls whose body holds the text, oldest first. */
  public synchronized List<Call> callsWith(String text) {
    return calls.stream().filter(call -> call.body().contains(text)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private synchronized void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      var refusal = refusals.stream().filter(each -> body.contains(each.text())).findFirst();
      refusal.ifPresent(refusals::remove);
      int status = refusal.map(Refusal::status).orElse(204);
      var headers = HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true);
      calls.add(
          new Call(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              headers,
              body,
              status));
      exchange.sendResponseHeaders(status, -1);
    }
  }
}
