package io.askwire.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * One member overdoes it on 100 posts of 100 kB, with a heap of 512 MB, while another reads. On
 * demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=OverloadBenchmark</pre>
 */
class OverloadBenchmark {
  private static final Duration SPELL = Duration.ofSeconds(6);

  @AutoClose private Scenario scenario;
  private Http greedy;
  private Http other;
  private String greedysToken;

  @Test
  void anotherMemberIsStillServed() throws Exception {
    scenario = new Scenario(Postgres.shared());
    scenario.launch("app", "--tables-only").awaitSuccess();
    var posts = new MadeUpDump(100_000);
    for (int post = 0; post < 100; post++) {
      String text = posts.markdown();
      scenario.database.ask(
          "ann@example.com", "Post " + post, text.substring(0, Math.min(text.length(), 100_000)));
    }
    scenario.settings.put("ASKWIRE_AUTH", "mail");
    scenario.settings.put("ASKWIRE_ALLOWED_DOMAINS", "example.com");
    scenario.settings.put("JAVA_OPTS", "-Xmx512m");
    scenario.settings.remove("ASKWIRE_BUILD");
    scenario.startApp();
    greedysToken = tokenOf("greedy@example.com");
    greedy = scenario.app.with("Authorization", greedysToken);
    other =
        scenario
            .app
            .with("Authorization", tokenOf("other@example.com"))
            .with("Accept", "text/html");

    System.out.println("| Median / slowest in ms | Another member's page | Readiness |");
    timeOthers("nothing");
    List<Socket> unread = new ArrayList<>();
    for (int connection = 0; connection < 200; connection++) {
      unread.add(askAndReadNothing());
    }
    timeOthers("200 unread responses");
    for (Socket socket : unread) {
      socket.close();
    }
    String preview = "text=" + URLEncoder.encode("*a* [b](c) ".repeat(9_000), UTF_8);
    Http forms = greedy.with("Content-Type", "application/x-www-form-urlencoded");
    timeOthersUnder("32 connections listing", () -> greedy.get("/question?limit=100"));
    timeOthersUnder("32 connections searching", () -> greedy.get(search(32)));
    timeOthersUnder("32 connections previewing", () -> forms.send("POST", "/preview", preview));

    for (int words : List.of(1, 3, 8, 16, 32)) {
      List<Long> millis =
          IntStream.range(0, 15).mapToObj(n -> millis(other, search(words))).sorted().toList();
      System.out.printf("The %d commonest words: %d ms%n", words, millis.get(7));
    }
  }

  private static String search(int words) {
    return "/search?q="
        + IntStream.range(0, words).mapToObj(MadeUpDump::word).collect(Collectors.joining("+"));
  }

  private String tokenOf(String email) {
    String token = "askwire_" + "%43s".formatted(email.replaceAll("\\W", "")).replace(' ', '_');
    scenario.database.execute(
        "insert into askwire_app.credential (hash, kind, mode, email, note, expires_at) values (sha256(?::text::bytea), 'token', 'mail', ?, '', now() + interval '1 hour')",
        token,
        email);
    return "Bearer " + token;
  }

  private Socket askAndReadNothing() throws IOException {
    var socket = new Socket();
    socket.setReceiveBufferSize(1024);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), scenario.app.port()));
    String request =
        "GET /question?limit=100 HTTP/1.1\r\nHost: localhost\r\nAuthorization: "
            + greedysToken
            + "\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private void timeOthersUnder(String load, Supplier<Http.Response> request)
      throws InterruptedException {
    var over = new AtomicBoolean();
    Runnable client =
        () -> {
          while (!over.get()) {
            assertThat(request.get().status()).isIn(200, 429);
          }
        };
    var clients =
        Stream.generate(() -> CompletableFuture.runAsync(client, task -> new Thread(task).start()))
            .limit(32)
            .toList();
    timeOthers(load);
    over.set(true);
    clients.forEach(CompletableFuture::join);
  }

  private void timeOthers(String load) throws InterruptedException {
    List<Long> pages = new ArrayList<>();
    List<Long> health = new ArrayList<>();
    for (long end = System.nanoTime() + SPELL.toNanos();
        System.nanoTime() < end;
        Thread.sleep(50)) {
      pages.add(millis(other, "/thread/" + (1 + pages.size() % 100)));
      health.add(millis(scenario.app, "/q/health/ready"));
    }
    System.out.printf("| %s | %s | %s |%n", load, summary(pages), summary(health));
  }

  private static String summary(List<Long> millis) {
    Collections.sort(millis);
    return millis.get(millis.size() / 2) + " / " + millis.get(millis.size() - 1);
  }

  private static long millis(Http client, String path) {
    long start = System.nanoTime();
    assertThat(client.get(path).status()).isEqualTo(200);
    return (System.nanoTime() - start) / 1_000_000;
  }
}
