package io.askwire.app.harness;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The packaged qa-app in a process of its own, and a client for it. */
public final class App implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int port = freePort();
  private final Path log = Files.createTempFile(Path.of("target"), "qa-app", ".log");
  private final Process process;

  /** Starts with working settings, apart from the given ones. */
  public App(Postgres postgres, Map<String, String> settings) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", "-jar", "target/quarkus-app/quarkus-run.jar");
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("ASKWIRE_AUTH", "open");
    environment.put("ASKWIRE_HTTP_PORT", Integer.toString(port));
    environment.put("ASKWIRE_DB_URL", postgres.url());
    environment.put("ASKWIRE_DB_USER", "askwire");
    environment.put("ASKWIRE_DB_PASSWORD", Postgres.PASSWORD);
    environment.putAll(settings);
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0)) {
      return socket.getLocalPort();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  public void awaitStatus(String path, int status) {
    await().atMost(PATIENCE).ignoreExceptions().until(() -> get(path).status() == status);
  }

  public void awaitReady() {
    awaitStatus("/q/health/ready", 200);
  }

  public int awaitExit() {
    await().atMost(PATIENCE).until(() -> !process.isAlive());
    return process.exitValue();
  }

  public List<String> log() throws IOException {
    return Files.readAllLines(log);
  }

  public String url(String path) {
    return "http://localhost:" + port + path;
  }

  /** Takes a path, or a link from an earlier reply. */
  public Reply get(String target) {
    return send(request(target));
  }

  public Reply post(String path, String json, String... headers) {
    return send("POST", path, json, headers);
  }

  public Reply send(String method, String path, String json, String... headers) {
    HttpRequest.Builder request =
        request(path).method(method, HttpRequest.BodyPublishers.ofString(json));
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return send(request);
  }

  public HttpRequest.Builder request(String target) {
    return HttpRequest.newBuilder(URI.create(url("")).resolve(target))
        .timeout(PATIENCE)
        .header("Content-Type", "application/json");
  }

  public Reply send(HttpRequest.Builder request) {
    return new Reply(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join());
  }

  /** Sends what Java's client will not, and returns the whole response. */
  public String sendRaw(String head) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) PATIENCE.toMillis());
      socket
          .getOutputStream()
          .write(
              (head + "\nConnection: close\n\n")
                  .replace("\n", "\r\n")
                  .getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Override
  public void close() {
    process.destroy();
    try {
      awaitExit();
    } finally {
      process.destroyForcibly();
    }
  }
}
