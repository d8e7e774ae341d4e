package io.askwire.system;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Burst;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpSink;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Times the way from a post to its mail, with PostgreSQL's fsync on. On demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=MailBenchmark</pre>
 */
class MailBenchmark {
  @AutoClose private Scenario scenario;
  @AutoClose private SmtpSink sink;
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void startPostgres() {
    postgres = Postgres.embedded(Map.of("fsync", "on"));
  }

  @BeforeEach
  void useMailAlone() throws Exception {
    scenario = new Scenario(postgres);
    sink = new SmtpSink();
    scenario.settings.remove("ASKWIRE_BUILD");
    scenario.settings.keySet().removeIf(name -> name.startsWith("TWITTER_"));
  }

  @Test
  void postToMail() throws Exception {
    scenario.startApp();
    scenario.startRouter();

    timePosts("the first posts, about 20 ms apart", 200, Duration.ofMillis(20));
    timePosts("further posts, about 20 ms apart", 500, Duration.ofMillis(20));
    timePosts("posts about 1 s apart", 20, Duration.ofSeconds(1));
  }

  @Test
  void eventsToMail() throws Exception {
    scenario.settings.put("ASKWIRE_SMTP_URL", sink.up().url());
    scenario.database.createTables();
    scenario.startRouter();

    timeBurst("cold", new Burst(2_500));
    for (int run = 1; run <= 3; run++) {
      timeBurst("warm", new Burst(2_500));
    }
    sink.delayReplies(Duration.ofMillis(5));
    timeBurst("each SMTP reply 5 ms late", new Burst(1_000));
  }

  /** From before the request is sent until the SMTP server holds the whole mail. */
  private void timePosts(String label, int count, Duration meanPause) throws Exception {
    var random = new Random(1);
    var sentAt = new HashMap<String, Long>();
    for (String author : Database.users(count)) {
      // Uneven pauses, so that posts do not fall into step with a poll.
      LockSupport.parkNanos(random.nextLong(2 * meanPause.toNanos()));
      String json = Json.write(Map.of("email", author, "text", "How fast is this?"));
      sentAt.put(author, System.nanoTime());
      scenario.app.create("/question", json);
    }
    List<Mail> mails = scenario.settle().mails();
    assertThat(mails).hasSize(count);
    double[] millis =
        mails.stream()
            .mapToDouble(mail -> (mail.receivedNanos() - sentAt.get(mail.to())) / 1e6)
            .sorted()
            .toArray();
    System.out.printf(
        "POST to mail, %s (%d): median %.1f ms, p95 %.1f ms%n",
        label, count, millis[count / 2], millis[count * 95 / 100]);
  }

  /** From the start of the INSERT to the last mail. */
  private void timeBurst(String label, Burst burst) {
    int mails = sink.count() + burst.mails();
    long start = System.nanoTime();
    burst.insertInto(scenario.database);
    await("the last mail").pollInterval(Duration.ofMillis(10)).until(() -> sink.count() >= mails);
    double seconds = (System.nanoTime() - start) / 1e9;
    scenario.awaitOutboxRows(mails, "state = 'delivered'");
    sink.assertReceivedOnceEach(mails);
    System.out.printf(
        "Events to mail, %s (%d events): %.0f events/s, %.0f mails/s%n",
        label, burst.events(), burst.events() / seconds, burst.mails() / seconds);
  }
}
