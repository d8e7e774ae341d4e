package io.askwire.system;

import static io.askwire.system.MadeUpDump.word;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Imports a large site, with PostgreSQL's fsync on, and times its API and pages. On demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=SiteBenchmark [-Dquestions=100000]</pre>
 */
class SiteBenchmark {
  private static final int QUESTIONS = Integer.getInteger("questions", 100_000);
  private static final int WARM_UP = 30;
  private static final int TIMED = 60;

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  @AutoClose private static Postgres postgres;
  @AutoClose private Scenario scenario;

  @Test
  void importAndRead() throws Exception {
    postgres = Postgres.embedded(Map.of("fsync", "on"));
    scenario = new Scenario(postgres);
    scenario.settings.remove("ASKWIRE_BUILD");
    scenario.settings.remove("ASKWIRE_PUBLIC_URL");
    assertThat(scenario.launch("app", "--tables-only").awaitExit()).isZero();
    timeImport();
    scenario.startApp();

    long midThread =
        scenario.database.number(
            "select id from answer where question_id = 1 order by id offset 4000 limit 1");
    System.out.println("| Median / p95 in ms | API | Page |");
    both("newest", "/question", "/", n -> "");
    both("newest, deep in the list", "/question", "/", n -> "?after=" + (100 + n * 97));
    both("unanswered", "/question", "/", n -> "?unanswered=true");
    both("by tag", "/question", "/", n -> "?tag=" + word(n * n % 500));
    both("a question", "/question/", "/thread/", n -> "" + (QUESTIONS - n * 97));
    both("a question with 5,000 answers", "/question/1", "/thread/1", n -> "");
    both(
        "its answers from the 4,000th",
        "/question/1/answer?limit=100&after=",
        "/thread/1?answer=",
        n -> "" + midThread);
    search("the commonest word", n -> word(0));
    search("a common word", n -> word(10 + n));
    search("a rare word", n -> word(10_000 + n));
    search("three common words", n -> word(n % 5) + "+" + word(5 + n % 9) + "+" + word(20 + n));
    search("a phrase", n -> "%22" + word(20 + n) + "+" + word(200 + n) + "%22");
    IntFunction<String> title =
        n -> word(0) + "+" + word(n) + "+" + word(300 + n) + "+" + word(n * 50);
    both("similar questions", "/question/similar?title=", "/similar?title=", title);
  }

  private void timeImport() throws Exception {
    Path dump = Machine.folder("dump").resolve("Posts.xml");
    new MadeUpDump().write(dump, QUESTIONS);
    long start = System.nanoTime();
    Program run = scenario.launch("import", dump.toString());
    List<String> memory = new ArrayList<>();
    var exit = run.handle().onExit().thenApply(ended -> System.nanoTime());
    while (exit.copy().completeOnTimeout(0L, 10, TimeUnit.SECONDS).join() == 0) {
      memory.add(residentMegabytes(run));
    }
    double seconds = (exit.join() - start) / 1e9;
    assertThat(run.awaitExit()).as(run.log()).isZero();
    assertThat(scenario.database.number("select count(*) from question")).isEqualTo(QUESTIONS);
    assertThat(scenario.database.number("select count(*) from answer")).isEqualTo(3L * QUESTIONS);
    System.out.printf(
        "Import of %d MB: %.1f s, %.0f posts/s; resident MB every 10 s: %s%n",
        Files.size(dump) >> 20, seconds, 4 * QUESTIONS / seconds, memory);
    Files.delete(dump);
  }

  private static String residentMegabytes(Program program) {
    Program ps =
        Program.start(
            Machine.program("ps"), Map.of(), "-o", "rss=", "-p", "" + program.handle().pid());
    return ps.awaitExit() == 0 ? "" + Long.parseLong(ps.log().strip()) / 1024 : "ended";
  }

  private void search(String what, IntFunction<String> words) throws Exception {
    both("search: " + what, "/question?q=", "/search?q=", words);
  }

  private void both(String what, String api, String page, IntFunction<String> rest)
      throws Exception {
    System.out.printf(
        "| %s | %s | %s |%n",
        what,
        time("application/json", n -> api + rest.apply(n)),
        time("text/html", n -> page + rest.apply(n)));
  }

  private String time(String accept, IntFunction<String> path) throws Exception {
    double[] millis = new double[WARM_UP + TIMED];
    for (int n = 0; n < millis.length; n++) {
      URI url = URI.create("http://localhost:" + scenario.app.port() + path.apply(n));
      var request = HttpRequest.newBuilder(url).header("Accept", accept).build();
      long start = System.nanoTime();
      var response = client.send(request, BodyHandlers.ofString());
      millis[n] = (System.nanoTime() - start) / 1e6;
      assertThat(response.statusCode()).as("%s: %s", url, response.body()).isEqualTo(200);
    }
    Arrays.sort(millis, WARM_UP, millis.length);
    return "%.1f / %.1f".formatted(millis[WARM_UP + TIMED / 2], millis[WARM_UP + TIMED * 95 / 100]);
  }
}
