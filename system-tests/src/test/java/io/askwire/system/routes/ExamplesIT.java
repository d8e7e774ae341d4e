package io.askwire.system.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.standardwebhooks.Webhook;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.WebhookServer;
import io.askwire.system.harness.WebhookServer.Call;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped examples, copied into the routes folder, and a channel from a further jar. */
class ExamplesIT {
  static final List<String> EXAMPLES =
      List.of("chat-webhook", "keyword-alert", "ten-answers", "signed-webhook");

  private static final String ASKER = "asker@example.com";
  private static final String CHAT_TARGET =
      "/services/T01/chat-room-secret?key=a%2Bb-secret&thread=7";
  private static final String KEY =
      Base64.getEncoder().encodeToString("thirty-two bytes of shared key!!".getBytes(UTF_8));

  @AutoClose private static Scenario scenario;
  @AutoClose private static WebhookServer chat;
  @AutoClose private static WebhookServer receiver;
  private static Database database;
  private static Program router;
  private static Path journal;

  @BeforeAll
  static void startRouter() throws Exception {
    scenario = Scenario.withTables();
    database = scenario.database;
    chat = new WebhookServer();
    receiver = new WebhookServer();
    var routes = new RoutesFolder(scenario.copyRoutes());
    for (String example : EXAMPLES) {
      routes.addExample(example);
    }
    addJournalChannel(routes);
    scenario.settings.put("CHAT_WEBHOOK_URL", chat.url(CHAT_TARGET));
    scenario.settings.put("WEBHOOK_URL", receiver.url("/hook"));
    scenario.settings.put("WEBHOOK_SECRET", "whsec_" + KEY);
    router = scenario.startRouter();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Größe 日本語 😀",
        "\", \"channel\": \"#all\\",
        "<b>&amp;</b>\t\u0001\u2028.",
        "${env:HOME} {{env:HOME}} {{question.email}}"
      })
  void chatGetsTheTitleAsText(String title) throws Exception {
    String link = Scenario.PUBLIC_URL + "/question/" + database.ask(ASKER, title, "The body.");
    scenario.settle();

    List<Call> calls = chat.callsWith(link + "\"");
    assertThat(calls).extracting(Call::method).containsExactly("POST");
    assertThat(calls.get(0).headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/json");
    assertThat(calls.get(0).json())
        .isEqualTo(Json.parse(Json.write(Map.of("text", "New question: " + title + "\n" + link))));
  }

  @Test
  void theWebhooksUrlIsCalledAsItWasGiven() throws Exception {
    database.ask(ASKER, "Addressed", "The body.");
    scenario.settle();

    assertThat(chat.callsWith("Addressed")).extracting(Call::target).containsExactly(CHAT_TARGET);
  }

  @Test
  void aRefusedChatMessageDoesNotGiveAwayTheWebhook() throws Exception {
    chat.refuseOnce("Unwelcome", 400);
    long question = database.ask(ASKER, "Unwelcome", "The body.");
    scenario.settle();

    assertThat(
            scenario.outboxRows(
                "channel = 'chat' and state = 'parked' and last_reply like '%400%' and question_id = "
                    + question))
        .isOne();
    assertThat(router.log() + new Console(scenario.console).allThatIsShown())
        .doesNotContain("chat-room-secret", "b-secret", KEY);
  }

  @Test
  void theTeamIsAlertedToWholeWordsInAnyCase() throws Exception {
    database.ask(ASKER, "URGENT: help", "The body.");
    database.ask(ASKER, "In the body", "Since noon\nwe have an outage.\nWhy?");
    database.ask(ASKER, "Insurgents", "No whole word here.");

    assertThat(scenario.settle().mails())
        .filteredOn(mail -> mail.to().equals("team@example.com"))
        .extracting(Mail::subject)
        .containsExactlyInAnyOrder("[Alert] URGENT: help", "[Alert] In the body");
  }

  @Test
  void theAskerHearsOfTenAnswersOnce() throws Exception {
    long question = database.ask(ASKER, "Busy", "The body.");
    IntStream.range(0, 9).forEach(n -> database.answer(question, "helper@example.com", "Early."));
    assertThat(scenario.settle().mails()).hasSize(19);

    long tenth = database.answer(question, "helper@example.com", "The tenth.");
    scenario.awaitOutboxRows(
        22, "channel = 'mail' and state = 'delivered' and question_id = " + question);
    database.execute("delete from answer where id = ?", tenth);
    database.answer(question, "helper@example.com", "The tenth again.");
    database.answer(question, "helper@example.com", "The eleventh.");

    assertThat(scenario.settle().mails())
        .hasSize(7)
        .filteredOn(mail -> mail.subject().equals("Ten answers: Busy"))
        .extracting(Mail::to)
        .containsExactly(ASKER);
  }

  @Test
  void webhooksAreSignedAndKeepTheirOrderAndIdAcrossAnOutage() throws Exception {
    receiver.refuseOnce("Ordered 1", 503);
    long question = database.ask(ASKER, "The title", "Ordered 1: größe 😀");
    database.answer(question, ASKER, "Ordered 2");
    database.answer(question, ASKER, "Ordered 3");
    scenario.settle();

    List<Call> calls = receiver.callsWith("Ordered");
    assertThat(calls)
        .extracting(call -> call.json().at("/data/text").asText(), Call::status)
        .containsExactly(
            tuple("Ordered 1: größe 😀", 503),
            tuple("Ordered 1: größe 😀", 204),
            tuple("Ordered 2", 204),
            tuple("Ordered 3", 204));
    for (Call call : calls) {
      new Webhook("whsec_" + KEY).verify(call.body(), call.headers());
    }
    List<String> ids =
        calls.stream().map(call -> call.headers().firstValue("webhook-id").orElseThrow()).toList();
    assertThat(ids.subList(1, 4)).doesNotHaveDuplicates().startsWith(ids.get(0));
  }

  @Test
  void aRefusedWebhookIsParkedAndHoldsUpNoLaterOne() throws Exception {
    receiver.refuseOnce("Released 1", 400);
    long question = database.ask(ASKER, "The title", "Released 1");
    database.answer(question, ASKER, "Released 2");
    scenario.settle();
    assertThat(new Console(scenario.console).perform("channels/webhook/retry")).isOne();
    scenario.settle();

    assertThat(receiver.callsWith("Released"))
        .extracting(call -> call.json().at("/data/text").asText(), Call::status)
        .containsExactly(
            tuple("Released 1", 400), tuple("Released 2", 204), tuple("Released 1", 204));
  }

  @Test
  void aComponentFromTheLibFolderDelivers() throws Exception {
    long question = database.ask(ASKER, "For the journal", "The body.");
    database.execute("delete from question where id = ?", question);
    scenario.settle();

    assertThat(Files.readAllLines(journal)).containsExactly("For the journal");
  }

  private static void addJournalChannel(RoutesFolder routes) throws Exception {
    var inJar =
        ExamplesIT.class.getResource("/META-INF/services/org/apache/camel/component/stream");
    Path lib = Machine.folder("lib");
    Files.copy(
        Path.of(((JarURLConnection) inJar.openConnection()).getJarFileURL().toURI()),
        lib.resolve("camel-stream.jar"));
    scenario.settings.put("ASKWIRE_LIB_DIR", lib.toString());
    journal = Machine.folder("journal").resolve("deleted.txt");
    routes.write(
        "journal.yaml",
        """
        - route:
            id: journal
            from:
              uri: change:question.deleted
              steps:
                - setBody: {simple: "${body.question.title}"}
                - to: outbox:journal
        - route:
            id: channel-journal
            from:
              uri: outbox:journal
              steps:
                - to: stream:file?fileName=%s
        """
            .formatted(journal));
  }
}
