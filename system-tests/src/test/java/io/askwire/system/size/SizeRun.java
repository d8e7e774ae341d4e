package io.askwire.system.size;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Burst;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The largest jobs, with the router's heap capped at 256 MB. On demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=SizeRun [-Drows=1000000]</pre>
 */
class SizeRun {
  private static final int ROWS = Integer.getInteger("rows", 1_000_000);
  private static final int ANSWERS = 20_000;
  private static final int LONGEST_TEXT = 100_000;

  @AutoClose private Site site;

  @BeforeEach
  void startPostgres() throws Exception {
    site = new Site();
  }

  @Test
  void oneTransactionWhoseMailsWaitOnADeadServer() throws Exception {
    Program router = site.scenario.startRouter();
    long before = site.rowsHandled();

    site.database.askMany(ROWS);
    new Pace(router, "rows", ROWS, () -> site.rowsHandled() - before).report("One transaction");
    assertThat(site.number("select count(*) from router.outbox where state = 'waiting'"))
        .isEqualTo(ROWS);

    Usage stored = Usage.of(site, router);
    site.smtp.up();
    new Pace(router, "mails", ROWS, site.smtp::count).report("The backlog, once SMTP is back");
    Usage.of(site, router).report(stored, ROWS, "mail");
    site.assertDelivered(ROWS);
    assertThat(site.number("select count(distinct recipient) from router.outbox")).isEqualTo(ROWS);
  }

  @Test
  void aFirstStartThatIsKilledHalfWay() throws Exception {
    var posts = new Burst(ROWS / 4);
    posts.insertInto(site.database);
    site.smtp.up();

    Program killed = site.scenario.launch("router");
    load(killed, 0, posts.events()).reach(posts.events() / 2);
    killed.kill();
    assertThat(site.number("select count(commit_lsn) from router.checkpoint")).isZero();

    long killedAt = site.rowsHandled();
    Program router = site.scenario.launch("router");
    load(router, killedAt, posts.events())
        .report("A first start, after one that was killed half-way");
    assertThat(
            site.database.strings(
                "select concat_ws(' ', count(*), live, answer_count, peak_answer_count)"
                    + " from router.question group by live, answer_count, peak_answer_count"))
        .containsExactly(posts.questions() + " t 3 3");

    site.database.answer(1, "late@example.com", "The first to notify anyone.");
    new Pace(router, "mails", 2, site.smtp::count).reach(2);
    site.assertDelivered(2);

    long start = System.nanoTime();
    Program resync = site.scenario.launch("resync", "--force");
    assertThat(resync.awaitExit()).isZero();
    assertThat(resync.log()).contains("through the rules: 0");
    System.out.printf("A resync of those posts: %.1f s%n", (System.nanoTime() - start) / 1e9);
  }

  @Test
  void aQuestionWithManyAnswers() throws Exception {
    site.smtp.up();
    Program router = site.scenario.startRouter();

    long question = site.database.ask("asker@example.com", "Popular", "Who knows?");
    site.database.execute(
        "insert into answer (question_id, email, text)"
            + " select ?, 'user' || n || '@example.com', 'I do.' from generate_series(1, ?) n",
        question,
        ANSWERS);
    long mails = 1 + 2 * ANSWERS;
    new Pace(router, "mails", mails, site.smtp::count).report(ANSWERS + " answers to one question");
    site.assertDelivered(mails);
    assertThat(site.scenario.answerCount(question)).isEqualTo(ANSWERS);
  }

  /** Each question has one answer, and the mails about that hold both texts, plain and as HTML. */
  @Test
  void postsOfTheLargestSize() throws Exception {
    Map<String, String> texts =
        Map.of(
            "words", longest("Why is it slow? "),
            "markup", longest("\"<&>'\"\"\""),
            "chinese", longest("為什麼這麼慢呢？"),
            "emoji", longest("🐢🐌🦥🐛"));
    Map<String, Mail> lastMails = new ConcurrentHashMap<>();
    site.smtp.onMail(mail -> lastMails.put(mail.to(), mail));
    site.smtp.up();
    Program router = site.scenario.startRouter();

    int each = Math.max(ROWS / 8000, 30);
    site.database.execute(
        """
        with asked as (
          insert into question (email, title, text)
          select 'asker@example.com', kind, text
          from generate_series(1, ?) n, unnest(?, ?) sample(kind, text) order by n
          returning id, title, text)
        insert into answer (question_id, email, text) select id, title || '@example.com', text from asked
        """,
        each,
        texts.keySet().toArray(String[]::new),
        texts.values().toArray(String[]::new));
    int posts = 2 * each * texts.size();
    long mails = posts * 3L / 2;
    new Pace(router, "mails", mails, site.smtp::count)
        .report(posts + " posts of " + LONGEST_TEXT + " characters");
    site.assertDelivered(mails);
    texts.forEach(
        (kind, text) -> {
          String body = lastMails.get(kind + "@example.com").text();
          assertThat(body.lines().filter(text::equals).count()).as(kind).isEqualTo(2);
        });
  }

  /** A load counts its rows from a number above any that an earlier one has reached. */
  private Pace load(Program router, long earlier, long rows) {
    router.awaitThat("its load has begun", () -> site.rowsHandled() > earlier);
    long start = site.rowsHandled();
    String done =
        "select case when commit_lsn is null then least(sequence - ?, ? - 1) else ? end"
            + " from router.checkpoint";
    return new Pace(router, "rows", rows, () -> site.number(done, start, rows, rows));
  }

  private static String longest(String phrase) {
    return phrase.repeat(LONGEST_TEXT / phrase.codePointCount(0, phrase.length()));
  }
}
