package io.askwire.system.size;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Burst;
import io.askwire.system.harness.Patience;
import io.askwire.system.harness.Program;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What a second router adds, and where one database becomes the limit. On demand:
 *
 * <pre>mvn -q verify -pl system-tests -Dit.test=ScaleRun</pre>
 */
class ScaleRun {
  private static final Burst BURST = new Burst(10_000);
  private static final int EVENTS = BURST.events();
  private static final int MAILS = BURST.mails();

  @AutoClose private Site site;

  @BeforeEach
  void startPostgres() throws Exception {
    site = new Site();
  }

  @Test
  void aSecondRouterAgainstASlowServer() throws Exception {
    site.smtp.up().delayReplies(Duration.ofMillis(20));
    Program router = site.scenario.startRouter();

    site.database.askMany(4_000);
    new Pace(router, "mails", 4_000, site.smtp::count)
        .report("One router, each SMTP reply 20 ms late");

    site.startFurtherRouter();
    site.database.askMany(12_000);
    new Pace(router, "mails", 12_000, () -> site.smtp.count() - 4_000).report("Two routers");
    site.assertDelivered(16_000);
  }

  @Test
  void aStandbyTakesOver() throws Exception {
    site.smtp.up();
    Program first = site.scenario.startRouter();
    Program second = site.startFurtherRouter();
    timeTakeover("kill -9", first::kill, 1);
    site.startFurtherRouter();
    timeTakeover("SIGSTOP", second::freeze, 2);
    site.assertDelivered(2);
  }

  private void timeTakeover(String fault, Runnable strike, int mails) {
    long start = System.nanoTime();
    strike.run();
    site.database.askMany(1);
    Patience.await("the standby has taken over").until(() -> site.smtp.count() == mails);
    System.out.printf(
        "From %s of the capturing router to the next post's mail: %.1f s%n",
        fault, (System.nanoTime() - start) / 1e9);
  }

  /** The inserts themselves are left out: what they cost is the application's. */
  @Test
  void whatAnEventCostsOnItsWayToMail() throws Exception {
    site.smtp.up();
    Program router = site.scenario.startRouter();
    BURST.insertInto(site.database);
    new Pace(router, "mails", MAILS, site.smtp::count).report("Events to mail, cold");

    BURST.insertInto(site.database);
    Usage before = Usage.of(site, router);
    new Pace(router, "mails", MAILS, () -> site.smtp.count() - MAILS)
        .report("Events to mail, warm");
    Usage.of(site, router).report(before, EVENTS, "event with its 1.75 mails");
    site.assertDelivered(2L * MAILS);
  }

  /** The channel's route drops each message, which leaves the outbox's own statements. */
  @Test
  void whatTheOutboxSustainsAlone() throws Exception {
    Files.writeString(
        site.scenario.copyRoutes().resolve("channel-mail.yaml"),
        """
        - route:
            id: channel-mail
            from:
              uri: outbox:mail?ordered=false&concurrency=1
              steps:
                - to: mock:nobody?retainFirst=0&retainLast=0
        """);
    Program router = site.scenario.startRouter();
    site.database.execute(
        "insert into router.channel values ('mail', true)"
            + " on conflict (name) do update set paused = true");
    long handled = site.rowsHandled();

    BURST.insertInto(site.database);
    Usage before = Usage.of(site, router);
    new Pace(router, "events", EVENTS, () -> site.rowsHandled() - handled)
        .report("Capture and storing alone");
    Usage stored = Usage.of(site, router);
    stored.report(before, EVENTS, "event with its 1.75 mails");

    site.database.execute("update router.channel set paused = false");
    String settled =
        "select coalesce(min(id) - 1, ?) from router.outbox where channel = 'mail' and state = 'waiting'";
    new Pace(router, "mails", MAILS, () -> site.number(settled, MAILS))
        .report("Claiming and settling alone");
    Usage.of(site, router).report(stored, MAILS, "mail");
    assertThat(site.scenario.outboxRows("state = 'delivered' and attempts = 1")).isEqualTo(MAILS);
  }
}
