package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Stands in for X: takes signed posts by API v2 and v1.1, and gives scripted replies. */
public final class XServer implements AutoCloseable {
  public static final String V2 = "/2/tweets";
  public static final String V1 = "/1.1/statuses/update.json";

  // The secrets hold characters that break a signer or an endpoint URI that does not encode them.
  private static final OAuthSignature ACCOUNT =
      new OAuthSignature("consumer-key", "consumer+secret&1", "42-token", "token/secret=2");

  static {
    // Otherwise the JDK's server holds each reply's body back for a delayed ACK, some 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public record Request(String path, String text, int status, Instant at) {}

  public record Reply(int status, Map<String, String> headers, String body) {
    public static Reply error(int status, String detail) {
      return new Reply(status, Map.of(), Json.write(Map.of("status", status, "detail", detail)));
    }

    public static Reply duplicate() {
      return error(403, "You are not allowed to create a Tweet with duplicate content.");
    }

    public static Reply rateLimited(Instant reset) {
      return new Reply(
          429, Map.of("x-rate-limit-reset", Long.toString(reset.getEpochSecond())), "{}");
    }
  }

  private final HttpServer server;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final Queue<Reply> script = new ConcurrentLinkedQueue<>();

  public XServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public Map<String, String> settings() {
    return Map.of(
        "ASKWIRE_X_URL", url(),
        "TWITTER_CONSUMER_KEY", ACCOUNT.consumerKey(),
        "TWITTER_CONSUMER_SECRET", ACCOUNT.consumerSecret(),
        "TWITTER_ACCESS_TOKEN", ACCOUNT.token(),
        "TWITTER_ACCESS_TOKEN_SECRET", ACCOUNT.tokenSecret());
  }

  /** The next requests get these replies, one each. */
  public void replyNext(Reply... replies) {
    script.addAll(List.of(replies));
  }

  public boolean hasRepliesToGive() {
    return !script.isEmpty();
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  /** The texts accepted so far. Unlike X it accepts a repeat, so that tests see one. */
  public List<String> posts() {
    return requests.stream().filter(request -> request.status() < 300).map(Request::text).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Map<String, String> form = path.equals(V1) ? fields(body) : Map.of();
    String text = path.equals(V2) ? Json.parse(body).path("text").asText() : form.get("status");
    Reply reply = replyTo(exchange, path, form);
    requests.add(new Request(path, text, reply.status(), Instant.now()));

    byte[] bytes = reply.body().getBytes(UTF_8);
    reply.headers().forEach(exchange.getResponseHeaders()::add);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(reply.status(), bytes.length);
    try (var out = exchange.getResponseBody()) {
      out.write(bytes);
    }
  }

  private Reply replyTo(HttpExchange exchange, String path, Map<String, String> form) {
    var headers = exchange.getRequestHeaders();
    String authorization = requireNonNullElse(headers.getFirst("Authorization"), "");
    if (!ACCOUNT.verifies(authorization, exchange.getRequestMethod(), url() + path, form)) {
      return Reply.error(401, "Unauthorized");
    }
    if (!script.isEmpty()) {
      return script.remove();
    }
    if (path.equals(V1)) {
      return new Reply(200, Map.of(), "{\"id\": 1}");
    }
    boolean json =
        requireNonNullElse(headers.getFirst("Content-Type"), "").startsWith("application/json");
    return path.equals(V2) && json
        ? new Reply(201, Map.of(), "{\"data\": {\"id\": \"1\"}}")
        : Reply.error(400, "Invalid request");
  }

  private static Map<String, String> fields(String form) {
    return Stream.of(form.split("&", -1))
        .map(field -> field.split("=", 2))
        .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
  }
}
