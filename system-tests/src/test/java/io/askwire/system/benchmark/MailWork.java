package io.askwire.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.askwire.system.benchmark.Row.Target;
import io.askwire.system.harness.Burst;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpSink;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Posts into mail. For 4 events Askwire sends 7 multipart mails, and the stock route 4 plain ones.
 */
final class MailWork {
  private static final Row LOCAL =
      Row.rate("Events into mail, local SMTP, events/s", Target.times(2));
  private static final Row LATE =
      Row.rate("Events into mail, each SMTP reply 5 ms late, events/s", Target.times(15));
  private static final Row MEDIAN =
      new Row("POST to mail received, median ms", Row.Ratio.COST_AGAINST_DEFAULT, Target.times(10));
  private static final Row P95 =
      new Row("POST to mail received, p95 ms", Row.Ratio.COST_AGAINST_DEFAULT, Target.atMost(100));
  private static final Row IDLE = Row.cost("Idle router, % of a core", Target.atMost(5));

  /** The last that Askwire sent in a burst. */
  private static volatile Mail sample;

  private final Scenario scenario;
  private final SmtpSink smtp;
  private final Side side;
  private final Report report;
  private long mails;

  MailWork(Scenario scenario, SmtpSink smtp, Side side, Report report) {
    this.scenario = scenario;
    this.smtp = smtp;
    this.side = side;
    this.report = report;
  }

  void measure() throws Exception {
    scenario.settings.put("ASKWIRE_SMTP_URL", smtp.url());
    if (side == Side.BARE) {
      assumeTrue(sample != null, "Askwire has written no mail for the bare loop to send");
      throughput();
      return;
    }
    assertThat(scenario.launch("app", "--tables-only").awaitExit()).isZero();
    try (Program router =
        side == Side.ASKWIRE
            ? scenario.startRouter()
            : StockRoute.start(scenario.database, smtp, side)) {
      if (side == Side.ASKWIRE) {
        smtp.onMail(mail -> sample = mail);
      }
      throughput();
      if (Options.includes("latency")) {
        latency();
      }
      if (Options.includes("idle")) {
        report.add(IDLE, side, Figure.measure(2, seconds -> percentOfACore(router, seconds)));
      }
      router.stop();
      smtp.assertReceivedOnceEach(mails);
    }
  }

  private void throughput() throws Exception {
    if (Options.includes("local")) {
      report.add(
          LOCAL, side, Figure.measure(Options.rows(5_000), events -> eventsPerSecond(events, 4)));
    }
    if (Options.includes("late")) {
      smtp.delayReplies(Duration.ofMillis(5));
      int size = side == Side.DEFAULT || side == Side.TUNED ? 48 : Options.rows(1_600);
      report.add(LATE, side, Figure.measure(size, events -> eventsPerSecond(events, 64)));
      smtp.delayReplies(Duration.ZERO);
    }
  }

  /** From the start of the INSERT to the last mail. */
  private double eventsPerSecond(int events, int bareConnections) throws Exception {
    var burst = new Burst(events / 4, Options.text());
    long before = mails;
    mails += side == Side.DEFAULT || side == Side.TUNED ? burst.events() : burst.mails();
    double seconds;
    if (side == Side.BARE) {
      seconds = new SmtpLoop(smtp, sample).secondsToSend(burst.mails(), bareConnections);
    } else {
      var watch = new Stopwatch();
      burst.insertInto(scenario.database);
      seconds = watch.secondsUntil(() -> (long) smtp.count(), before, mails);
    }
    smtp.assertReceivedOnceEach(mails);
    return burst.events() / seconds;
  }

  /** From before the request is sent until the SMTP server holds the whole mail. */
  private void latency() throws Exception {
    var latency = new Latency();
    smtp.onMail(mail -> latency.arrived(Integer.parseInt(mail.to().replaceAll("\\D", ""))));
    scenario.settings.remove("JAVA_OPTS");
    try (Program app = scenario.startApp()) {
      String text = Options.text();
      Figure medians =
          latency.medians(
              item ->
                  scenario.app.create(
                      "/question",
                      Json.write(Map.of("email", "user" + item + "@example.com", "text", text))));
      app.stop();
      mails += latency.sent();
      smtp.assertReceivedOnceEach(mails);
      report.add(MEDIAN, side, medians);
      report.add(P95, side, latency.p95());
    }
  }

  private static double percentOfACore(Program program, int seconds) throws InterruptedException {
    Duration before = program.handle().info().totalCpuDuration().orElseThrow();
    var watch = new Stopwatch();
    TimeUnit.SECONDS.sleep(seconds);
    Duration used = program.handle().info().totalCpuDuration().orElseThrow().minus(before);
    return used.toMillis() / 10.0 / watch.seconds();
  }
}
