package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.support.Json;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;

/** Answers health checks and Prometheus, on the paths that qa-app uses. */
public final class Console implements AutoCloseable {
  private final HttpServer server;

  public Console(Settings settings, CaptureStatus capture, PrometheusMeterRegistry meters) {
    String host = settings.find("ASKWIRE_ROUTER_HOST").orElse("127.0.0.1");
    int port = settings.port("ASKWIRE_ROUTER_PORT", 8081);
    try {
      server = HttpServer.create(new InetSocketAddress(host, port), 0);
    } catch (IOException e) {
      throw new StartupFault(
          "cannot listen on %s:%d (%s): stop what uses that port, or set ASKWIRE_ROUTER_PORT"
              .formatted(host, port, e.getMessage()));
    }
    server.createContext("/q/health/live", http -> health(http, true, "running"));
    server.createContext(
        "/q/health/ready", http -> health(http, capture.isStreaming(), capture.report().detail()));
    server.createContext(
        "/q/metrics",
        http -> reply(http, 200, "text/plain; version=0.0.4; charset=utf-8", meters.scrape()));
    server.start();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void health(HttpExchange http, boolean up, String detail) throws IOException {
    reply(
        http,
        up ? 200 : 503,
        "application/json",
        Json.write(Map.of("status", up ? "UP" : "DOWN", "detail", detail)));
  }

  private static void reply(HttpExchange http, int status, String type, String body)
      throws IOException {
    try (http) {
      byte[] bytes = body.getBytes(UTF_8);
      http.getResponseHeaders().set("Content-Type", type);
      http.sendResponseHeaders(status, bytes.length);
      http.getResponseBody().write(bytes);
    }
  }
}
