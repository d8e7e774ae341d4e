package io.askwire.system.benchmark;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Answers each POST with 204. */
final class HttpEndpoint implements Destination {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final AtomicLong requests = new AtomicLong();

  HttpEndpoint() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            requests.incrementAndGet();
            exchange.sendResponseHeaders(204, -1);
          }
        });
    server.start();
  }

  @Override
  public String name() {
    return "HTTP";
  }

  @Override
  public List<String> relayOptions() {
    return List.of("--to=http://127.0.0.1:" + server.getAddress().getPort());
  }

  @Override
  public long count() {
    return requests.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
