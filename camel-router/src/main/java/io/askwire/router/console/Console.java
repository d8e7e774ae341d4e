package io.askwire.router.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.askwire.router.capture.CaptureStatus;
import io.askwire.router.status.Metrics;
import io.askwire.router.support.Settings;
import io.askwire.router.support.StartupFault;
import io.askwire.router.support.Text;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The router's port. Health and metrics name nobody, so only the rest is guarded. */
public final class Console implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Console.class);

  private final HttpServer server;

  // Not a fixed few: requests that wait for the database must not keep a health check waiting.
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private interface Responder {
    Reply answer(HttpExchange http) throws IOException;
  }

  public Console(Settings settings, CaptureStatus capture, Metrics metrics, Site site) {
    var address =
        new InetSocketAddress(
            settings.find("ASKWIRE_ROUTER_HOST").orElse("127.0.0.1"),
            settings.port("ASKWIRE_ROUTER_PORT", 8081));
    if (address.isUnresolved()) {
      throw new StartupFault("ASKWIRE_ROUTER_HOST must be an address of this machine");
    }
    var guard = new Guard(settings, address.getAddress().isLoopbackAddress());
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new StartupFault(
          "cannot listen on %s:%d (%s): stop what uses that port, or set ASKWIRE_ROUTER_PORT"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()));
    }
    serve("/q/health/live", http -> health(true, "running"));
    serve("/q/health/ready", http -> health(capture.isStreaming(), capture.report().detail()));
    serve("/q/metrics", http -> Reply.of("text/plain; version=0.0.4", metrics.scrape()));
    serve(
        "/",
        http -> {
          guard.admit(http.getRequestMethod(), http.getRequestHeaders());
          return site.answer(http);
        });
    server.setExecutor(threads);
    server.start();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private void serve(String path, Responder responder) {
    server.createContext(
        path,
        http -> {
          try (http) {
            reply(http, responder).send(http);
          }
        });
  }

  private static Reply reply(HttpExchange http, Responder responder) throws IOException {
    Refusal refusal;
    try {
      return responder.answer(http);
    } catch (Refusal e) {
      refusal = e;
    } catch (JdbiException e) {
      refusal = new Refusal(503, "The ledger cannot be reached: " + Text.cause(e));
    } catch (IllegalArgumentException e) {
      refusal = new Refusal(400, "The request has a malformed header.");
    } catch (RuntimeException e) {
      log.error("The console failed on {}", http.getRequestURI().getRawPath(), e);
      refusal = new Refusal(500, "The console failed; the log says why.");
    }
    return refusal.reply(Site.isApi(http));
  }

  private static Reply health(boolean up, String detail) {
    return Reply.json(up ? 200 : 503, Map.of("status", up ? "UP" : "DOWN", "detail", detail));
  }
}
