package io.askwire.system.routes;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Console;
import io.askwire.system.harness.Instance;
import io.askwire.system.harness.Mail;
import org.junit.jupiter.api.Test;

/** Nothing that one message or one rule does holds up the rest. */
class StallsIT extends OnEditedRoutes {
  private static final String ENDLESS = "regex '(?is).*urgent.*help.*please.*now.*'";
  private static final String BAIT = "urgent help please ".repeat(5000);

  @Test
  void anEditTakesOverWhileTheServerSitsOnAMail() throws Exception {
    scenario.smtp.holdVerdictOn("slow@example.com");
    scenario.database.ask("slow@example.com", "Slow", "The body.");
    await("the server has it")
        .until(
            () -> scenario.smtp.mails().stream().anyMatch(mail -> mail.to().startsWith("slow@")));

    console.putIntoForce(() -> routes.replace(QUESTION_RULE, "[Askwire]", "[Edited]"));
    scenario.database.ask("next@example.com", "Next", "The body.");

    scenario.awaitOutboxRows(1, "state = 'delivered' and recipient = 'next@example.com'");
    assertThat(scenario.outboxRows("state = 'waiting' and recipient = 'slow@example.com'")).isOne();
    scenario.smtp.behave();
    assertThat(scenario.settle().mails())
        .extracting(Mail::subject)
        .containsExactly("[Askwire] Slow", "[Edited] Next");
  }

  @Test
  void aChannelsStepThatDoesNotEndParksItsMessageAlone() throws Exception {
    String step =
        "- filter: {simple: \"${body} " + ENDLESS + "\", steps: [log: x]}\n        - to: mime:";
    console.putIntoForce(
        () -> {
          routes.replace(MAIL_CHANNEL, "- to: mime:", step);
          routes.replace(MAIL_CHANNEL, "concurrency: 32", "concurrency: 1");
        });

    scenario.database.ask("bait@example.com", "Bait", BAIT);
    scenario.database.ask("after@example.com", "After", "The body.");

    assertThat(scenario.settle().recipients()).containsExactly("after@example.com");
    assertThat(
            scenario.outboxRows(
                "state = 'parked' and last_reply like '%computed for more than 2 s'"))
        .isOne();
    assertThat(console.perform("channels/mail/discard")).isOne();
  }

  @Test
  void aRuleThatKeepsOverrunningIsSuspendedUntilMendedAndDoesNotHoldUpAStop() throws Exception {
    String filter =
        "filter: {simple: \"${body.question.text} " + ENDLESS + "\", steps: [stop: {}]}";
    String alert =
        rule(
            "alert",
            "change:question.created",
            filter,
            "setHeader: {name: To, constant: team@example.com}");
    console.putIntoForce(() -> routes.write("alert.yaml", alert));

    for (int times = 0; times < 4; times++) {
      scenario.database.ask("bait@example.com", "Bait", BAIT);
    }

    assertThat(scenario.settle().recipients()).hasSize(4).containsOnly("bait@example.com");
    assertThat(console.items("/api/parked-changes?q=bait@example.com"))
        .extracting(
            change ->
                change.path("rule").asText()
                    + ": "
                    + change.path("error").asText().split("[:,]", 2)[0])
        .containsExactly(
            "alert: suspended until it is edited",
            "alert: ran out of time",
            "alert: ran out of time",
            "alert: ran out of time");
    assertThat(console.metric("askwire_rule_suspended{rule=\"alert\"}")).isOne();
    assertThat(scenario.console.get("/").body()).contains("is suspended until you edit it");

    console.putIntoForce(
        () -> routes.replace("alert.yaml", "(?is).*urgent.*help.*please.*now.*", "now"));
    assertThat(console.perform("rules/alert/retry")).as("the marker too").isEqualTo(5);
    assertThat(scenario.settle().mails())
        .filteredOn(mail -> mail.text().contains("Bait"))
        .hasSize(4);

    // No check can stop a method of String, so this one computes until the process ends.
    console.putIntoForce(
        () ->
            routes.replace(
                "alert.yaml",
                "text} regex 'now'",
                "text.matches('.*urgent.*help.*please.*now.*')}"));
    scenario.database.ask("bait@example.com", "Bait", BAIT);
    assertThat(scenario.settle().recipients()).containsOnlyOnce("bait@example.com");
    assertThat(console.rule("alert").path("parked").asInt()).isOne();
    assertThat(router.stop()).isEqualTo(143);
    router = scenario.startRouter();
  }

  @Test
  void aRateHoldsAcrossRoutersAndATakeover() throws Exception {
    scenario.database.execute("delete from router.outbox");
    console.putIntoForce(
        () ->
            routes.replace(
                MAIL_CHANNEL, "concurrency: 32", "concurrency: 32\n        rate: 5/hour"));
    Instance other = scenario.launchAnother("router").awaitState("standing by");
    int before = scenario.smtp.mails().size();

    scenario.database.askMany(20);
    console.awaitChannel("mail", "limited");
    router.stop();
    new Console(other.http()).awaitChannel("mail", "limited");

    assertThat(scenario.smtp.mails()).hasSize(before + 5);
    other.program().stop();
    router = scenario.startRouter();
  }
}
