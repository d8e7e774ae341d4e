package io.askwire.system;

import static io.askwire.system.MadeUpDump.word;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Imports a made-up site of each size, with PostgreSQL's fsync on, and times its API and pages. On
 * demand:
 *
 * <pre>
 * mvn -q verify -pl system-tests -Dit.test=SiteBenchmark [-Dquestions=10000,100000] [-Dbytes=800]
 * </pre>
 */
class SiteBenchmark {
  private static final int POST_BYTES = Integer.getInteger("bytes", 800);

  /** One for each post, and a hundred for the first question. */
  private static final String VOTES =
      """
      insert into askwire_app.vote select 'voter@example.com', id, null, 1 from question;
      insert into askwire_app.vote select 'voter@example.com', null, id, 1 from answer;
      insert into askwire_app.vote select n || '@example.com', 1, null, 1 from generate_series(2, 100) n;
      analyze askwire_app.vote
      """;

  private final MadeUpDump posts = new MadeUpDump(POST_BYTES);

  @AutoClose private Postgres postgres;
  @AutoClose private Scenario scenario;
  private SiteTimer timer;

  static Stream<Integer> sizes() {
    return Stream.of(System.getProperty("questions", "10000,100000").split(",", -1))
        .map(Integer::valueOf);
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void importReadAndWrite(int questions) throws Exception {
    postgres = Postgres.embedded(Map.of("fsync", "on"));
    scenario = new Scenario(postgres);
    scenario.settings.remove("ASKWIRE_BUILD");
    scenario.settings.remove("ASKWIRE_PUBLIC_URL");
    assertThat(scenario.launch("app", "--tables-only").awaitExit()).isZero();
    System.out.printf("%n%,d questions, posts of %,d bytes%n", questions, POST_BYTES);
    timeImport(questions);
    scenario.database.run(VOTES);
    scenario.startApp();
    timer = new SiteTimer(scenario.app);

    System.out.println("| Median / p95 in ms | API | Page |");
    timeLists(questions);
    timeThreads(questions);
    timeSearches();
    timeWrites();
  }

  private void timeImport(int questions) throws Exception {
    Path dump = Machine.folder("dump").resolve("Posts.xml");
    posts.write(dump, questions);
    long start = System.nanoTime();
    Program run = scenario.launch("import", dump.toString());
    List<String> memory = new ArrayList<>();
    var exit = run.handle().onExit().thenApply(ended -> System.nanoTime());
    while (exit.copy().completeOnTimeout(0L, 10, TimeUnit.SECONDS).join() == 0) {
      memory.add(residentMegabytes(run));
    }
    double seconds = (exit.join() - start) / 1e9;
    assertThat(run.awaitExit()).as(run.log()).isZero();
    assertThat(scenario.database.number("select count(*) from question")).isEqualTo(questions);
    assertThat(scenario.database.number("select count(*) from answer")).isEqualTo(3L * questions);
    System.out.printf(
        "Import of %d MB: %.1f s, %.0f posts/s; resident MB every 10 s: %s%n",
        Files.size(dump) >> 20, seconds, 4 * questions / seconds, memory);
    Files.delete(dump);
  }

  private void timeLists(int questions) throws Exception {
    read("newest", "/question", "/", n -> "");
    IntUnaryOperator depth = n -> 22 + n * 97 % (questions / 2);
    timer.compare(
        "newest, deep in the list",
        n -> timer.call("GET", "/question?after=" + depth.applyAsInt(n)),
        n -> timer.page("/?page=" + (questions - depth.applyAsInt(n)) / 20));
    read("by votes", "/question", "/", n -> "?sort=votes");
    read("by activity", "/question", "/", n -> "?sort=activity");
    read("unanswered", "/question", "/", n -> "?unanswered=true");
    read("by tag", "/question", "/", n -> "?tag=" + word(n * n % 500));
    read(
        "unanswered, by a rare tag",
        "/question",
        "/",
        n -> "?unanswered=true&tag=" + word(4_000 + n));
    read("tags", "/tag", "/tags", n -> "");
  }

  private void timeThreads(int questions) throws Exception {
    int answers = MadeUpDump.longThread(questions);
    long late =
        scenario.database.number(
            "select id from answer where question_id = 1 order by id offset ? limit 1",
            answers * 4 / 5);
    read("a question", "/question/", "/thread/", n -> "" + (questions - n * 97 % (questions / 2)));
    read("a question with %,d answers".formatted(answers), "/question/1", "/thread/1", n -> "");
    read(
        "its late answers",
        "/question/1/answer?limit=100&after=",
        "/thread/1?answer=",
        n -> "" + late);
  }

  private void timeSearches() throws Exception {
    search("the commonest word", n -> word(0));
    search("a common word", n -> word(10 + n));
    search("a rare word", n -> word(10_000 + n));
    search("three common words", n -> word(n % 5) + "+" + word(5 + n % 9) + "+" + word(20 + n));
    search(
        "32 common words",
        n -> IntStream.range(0, 32).mapToObj(MadeUpDump::word).collect(Collectors.joining("+")));
    search("a phrase", n -> "%22" + word(20 + n) + "+" + word(200 + n) + "%22");
    IntFunction<String> title =
        n -> word(0) + "+" + word(n) + "+" + word(300 + n) + "+" + word(n * 50);
    read("similar questions", "/question/similar?title=", "/similar?title=", title);
  }

  private void timeWrites() throws Exception {
    // No request meets a question that an earlier one of its kind has changed.
    long forApi = spareQuestions();
    long forPage = spareQuestions();
    IntFunction<Map<String, ?>> post =
        n -> Map.of("email", SiteTimer.VISITOR, "text", posts.markdown());
    Map<String, ?> vote = Map.of("email", "fan@example.com", "value", 1);
    timer.compare(
        "ask",
        n -> timer.call("POST", "/question", post.apply(n)),
        n -> timer.form("/ask", post.apply(n)));
    timer.compare(
        "answer",
        n -> timer.call("POST", "/question/" + (forApi + n) + "/answer", post.apply(n)),
        n -> timer.form("/answer/" + (forPage + n), post.apply(n)));
    timer.compare(
        "edit",
        n -> timer.call("PUT", "/question/" + (forApi + n), post.apply(n)),
        n -> timer.form("/edit/" + (forPage + n), post.apply(n)));
    timer.compare(
        "vote",
        n -> timer.call("PUT", "/question/" + (forApi + n) + "/vote", vote),
        n -> timer.form("/thread/" + (2 + n) + "/vote", vote));
    timer.compare(
        "delete",
        n -> timer.call("DELETE", "/question/" + (forApi + n)),
        n -> timer.form("/delete/" + (forPage + n), Map.of()));
  }

  /** Adds one for each request of a kind, and returns the first id. */
  private long spareQuestions() {
    return scenario.database.number(
        "with added as (insert into question (email, text) select ?, ? from generate_series(1, ?) returning id) select min(id) from added",
        SiteTimer.VISITOR,
        posts.markdown(),
        SiteTimer.REQUESTS);
  }

  private void search(String what, IntFunction<String> words) throws Exception {
    read("search: " + what, "/question?q=", "/search?q=", words);
  }

  private void read(String what, String api, String page, IntFunction<String> rest)
      throws Exception {
    timer.compare(
        what, n -> timer.call("GET", api + rest.apply(n)), n -> timer.page(page + rest.apply(n)));
  }

  private static String residentMegabytes(Program program) {
    Program ps =
        Program.start(
            Machine.program("ps"), Map.of(), "-o", "rss=", "-p", "" + program.handle().pid());
    return ps.awaitExit() == 0 ? "" + Long.parseLong(ps.log().strip()) / 1024 : "ended";
  }
}
