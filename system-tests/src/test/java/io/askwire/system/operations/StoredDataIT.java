package io.askwire.system.operations;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import io.askwire.system.harness.WebhookServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's programs carry on from the database of each release. */
class StoredDataIT {
  private static final String RELEASES = "io.askwire.system.operations.Release#all";

  @AutoClose private Scenario scenario;
  @AutoClose private WebhookServer archive;
  private Database database;
  private Console console;

  @BeforeEach
  void prepare() throws IOException {
    archive = new WebhookServer();
    scenario = new Scenario(Postgres.shared());
    scenario.settings.putAll(Programs.MAIL_SIGN_IN);
    Release.addAuditRule(scenario, "setHeader: {name: Mended, constant: 'yes'}");
    database = scenario.database;
    console = new Console(scenario.console);
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void anUpgradeInPlaceKeepsEverything(Release release) throws Exception {
    release.installInto(database);
    postWhileNoRouterRuns();

    Program app = scenario.launch("app");
    var relay = scenario.launchAnother(Release.relayTo(archive.url("/")));
    scenario.startRouter();
    app.awaitReady(scenario.app.port());

    theRelayGoesOnWithNoSnapshot(new Console(relay.awaitReady().http()));
    theRouterSendsWhatIsOwed();
    peopleFindWhatTheyLeft(release);
    onlyANewMilestoneIsPosted();
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void aRestoreAndAResyncKeepEverything(Release release) throws Exception {
    release.restoreInto(database);
    postWhileNoRouterRuns();

    Program app = scenario.launch("app");
    Program router = scenario.launch("router");
    Programs.awaitCallForResync(router, scenario.console);
    scenario.launch("resync").awaitSuccess();
    router.awaitReady(scenario.console.port());
    app.awaitReady(scenario.app.port());

    theRouterSendsWhatIsOwed();
    peopleFindWhatTheyLeft(release);
    onlyANewMilestoneIsPosted();
  }

  private void postWhileNoRouterRuns() {
    database.ask("late@example.com", "Late", "The body.");
    database.answer(2, "eve@example.com", "A late answer.");
  }

  private void theRelayGoesOnWithNoSnapshot(Console relay) {
    await("the late answer").until(() -> !archive.callsWith("A late answer").isEmpty());
    JsonNode parked = relay.items("/api/messages?state=parked").get(0);
    relay.perform("messages/" + parked.required("id").asText() + "/retry");
    await("the parked event").until(() -> !archive.callsWith("Refused by the archive").isEmpty());

    assertThat(archive.callsWith(""))
        .extracting(call -> call.json().requiredAt("/after/text").asText())
        .containsExactly("A late answer.", "Refused by the archive.");
  }

  private void theRouterSendsWhatIsOwed() throws Exception {
    List<String> storedIds =
        database.strings(
            "select recipient || ' <' || message_id || '@localhost>' from router.outbox where recipient ~ '^(waiting|deferred)@'");
    assertThat(console.channel("mail").required("paused").asBoolean()).isTrue();

    console.perform("channels/mail/resume");
    Sent sent = scenario.settle();

    assertThat(sent.recipients())
        .map(address -> address.replace("@example.com", ""))
        .containsExactlyInAnyOrder("waiting", "deferred", "late", "eve", "bob", "ann");
    assertThat(sent.mails())
        .filteredOn(mail -> storedIds.contains(mail.to() + " " + mail.messageId()))
        .extracting(Mail::subject)
        .containsExactlyInAnyOrder("[Askwire] Waiting", "[Askwire] Deferred");
    assertThat(sent.posts()).isEmpty();

    assertThat(console.lookUp("parked@example.com").toString()).contains("550 No such user");
    assertThat(console.perform("channels/mail/retry")).isOne();
    assertThat(console.perform("rules/audit/retry")).isOne();
    assertThat(scenario.settle().mails())
        .extracting(Mail::toString)
        .containsExactlyInAnyOrder(
            "parked@example.com: [Askwire] Parked", "audit@example.com: Audit: Audited");
  }

  private void peopleFindWhatTheyLeft(Release release) throws IOException {
    Http ann = scenario.app.with("Authorization", "Bearer " + release.note("token"));
    JsonNode own = ann.get("/question/1").json();
    JsonNode choices = ann.get("/subscription").json();

    assertThat(own.path("text").asText()).isEqualTo("Why is 空 blue?");
    assertThat(own.path("author").asText()).isEqualTo("Ann Lee");
    assertThat(own.path("tags")).hasToString("[\"sky\"]");
    assertThat(own.path("answers")).hasSize(2);
    assertThat(own.path("acceptedAnswerId").asInt()).isOne();
    assertThat(ann.get("/question/2").json().path("myVote").asInt()).isOne();
    assertThat(choices.at("/follows/questions")).hasToString("[2]");
    assertThat(choices.at("/mutes/tags")).hasToString("[\"noise\"]");
    assertThat(ann.get("/question?q=rayleigh").json().path("items")).hasSize(1);
    assertThat(ann.get("/question?q=%E7%A9%BA").json().path("items")).hasSize(1);
    assertThat(scenario.app.get(release.note("unsubscribe")).status()).isEqualTo(200);
    assertThat(
            ann.with("Idempotency-Key", "first")
                .create("/question", "{\"text\": \"Why is 空 blue?\", \"tags\": [\"sky\"]}"))
        .isOne();
  }

  private void onlyANewMilestoneIsPosted() throws Exception {
    database.answer(1, "fay@example.com", "The third, once more.");
    database.answer(2, "fay@example.com", "The third.");

    assertThat(scenario.settle().posts()).containsExactly("Question 2 has 3 answers: Audited");
    assertThat(scenario.answerCount(1)).isEqualTo(3);
  }
}
