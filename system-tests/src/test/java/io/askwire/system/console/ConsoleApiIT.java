package io.askwire.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer.Step;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console's JSON API and the metrics. */
class ConsoleApiIT extends OnSharedConsole {
  @Test
  void statusAndMetricsCountWhatWasDone() throws Exception {
    String latencies = "askwire_delivery_latency_seconds_count{channel=\"x\"}";
    database.askPopular("The first");
    scenario.settle();
    long delivered = console.channel("x").required("delivered").asLong();
    long messages = console.rule("mail-answer-author").required("messages").asLong();
    double timed = console.metric(latencies);

    database.askPopular("The second");
    scenario.settle();

    assertThat(console.channel("x").required("delivered").asLong()).isEqualTo(delivered + 1);
    assertThat(console.metric(latencies)).isEqualTo(timed + 1);
    assertThat(console.rule("mail-answer-author").required("messages").asLong())
        .isEqualTo(messages + 3);
    assertThat(console.metric("askwire_rule_messages_total{rule=\"mail-answer-author\"}"))
        .isEqualTo((double) (messages + 3));
    JsonNode capture = console.status().required("capture");
    assertThat(capture.path("state").asText()).isEqualTo("streaming");
    assertThat(capture.path("lagSeconds").isNumber()).isTrue();
    assertThat(capture.path("slotBytes").asLong()).isPositive();
  }

  @Test
  void everyMetricInTheManualExists() throws Exception {
    parkMail("counted@example.com", "The title", NO_SUCH_USER);
    String manual = Files.readString(Machine.PROJECT.resolve("docs/console.md"));

    assertThat(
            metricNames(scenario.console.get("/q/metrics").body(), "(?m)^askwire_\\w+").stream()
                .flatMap(name -> Stream.of(name, name.replaceFirst("_bucket$", ""))))
        .containsAll(metricNames(manual, "askwire_\\w+"));
  }

  @Test
  void aLookUpByAddressOrQuestionShowsTheServersReply() throws Exception {
    long question = database.ask("Sought@Example.com", "The title", "The body.");
    smtp.refuse(Step.RECIPIENT, "missed@example.com", NO_SUCH_USER);
    database.answer(question, "missed@example.com", "The answer.");
    scenario.settle();

    assertThat(console.lookUp("missed@example.com"))
        .singleElement()
        .satisfies(
            message -> {
              assertThat(message.path("state").asText()).isEqualTo("parked");
              assertThat(message.path("attempts").asInt()).isOne();
              assertThat(message.path("lastReply").asText()).contains(NO_SUCH_USER);
              assertThat(message.path("failures")).hasSize(1);
            });
    assertThat(console.lookUp(" sought@EXAMPLE.com "))
        .extracting(message -> message.path("state").asText())
        .containsExactly("delivered", "delivered");
    assertThat(console.lookUp(question))
        .hasSize(3)
        .isEqualTo(console.lookUp(Scenario.PUBLIC_URL + "/question/" + question));
    assertThat(console.lookUp("%' or ''='")).isEmpty();
  }

  @Test
  void aLongHistoryComesInPages() throws Exception {
    database.execute(
        "insert into question (email, text) select 'paged@example.com', 'Again' from generate_series(1, 60)");
    scenario.settle();

    String search = "/api/messages?q=paged@example.com";
    JsonNode first = scenario.console.get(search).json();
    JsonNode second = scenario.console.get(search + "&before=" + first.path("next")).json();

    assertThat(Stream.of(first, second).flatMap(page -> page.findValues("id").stream()))
        .hasSize(60)
        .doesNotHaveDuplicates();
    assertThat(second.hasNonNull("next")).isFalse();
  }

  @Test
  void parkedMailIsRetriedOrDiscardedSinglyOrByChannel() throws Exception {
    long retried = parkMail("one@example.com", "The title", NO_SUCH_USER);
    long discarded = parkMail("two@example.com", "The title", NO_SUCH_USER);
    parkMail("three@example.com", "The title", NO_SUCH_USER);
    parkMail("four@example.com", "The title", NO_SUCH_USER);
    assertThat(console.metric("askwire_channel_parked{channel=\"mail\"}")).isEqualTo(4);
    assertThat(console.channel("mail").at("/lastError/reply").asText()).contains(NO_SUCH_USER);

    assertThat(console.perform("messages/" + retried + "/retry")).isOne();
    assertThat(console.perform("messages/" + discarded + "/discard")).isOne();
    assertThat(scenario.settle().recipients()).containsExactly("one@example.com");
    assertThat(console.perform("channels/mail/retry")).isEqualTo(2);
    assertThat(scenario.settle().recipients())
        .containsExactlyInAnyOrder("three@example.com", "four@example.com");

    parkMail("five@example.com", "The title", NO_SUCH_USER);
    assertThat(console.perform("channels/mail/discard")).isOne();
    for (long done : List.of(retried, discarded)) {
      assertThat(scenario.console.post("/api/messages/" + done + "/retry").status()).isEqualTo(404);
    }
    assertThat(scenario.settle().mails()).isEmpty();
  }

  @Test
  void aPausedChannelKeepsItsMessagesAndHoldsUpNoOther() throws Exception {
    int before = smtp.mails().size();
    console.perform("channels/mail/pause");

    long question = database.askPopular("Paused");
    scenario.awaitOutboxRows(
        1, "channel = 'x' and state = 'delivered' and question_id = " + question);

    assertThat(smtp.mails()).hasSize(before);
    JsonNode mail = console.channel("mail");
    assertThat(mail.path("state").asText()).isEqualTo("paused");
    assertThat(mail.path("backlog").asInt()).isEqualTo(7);
    assertThat(mail.hasNonNull("oldest")).isTrue();
    assertThat(console.metric("askwire_channel_backlog{channel=\"mail\"}")).isEqualTo(7);
    console.perform("channels/mail/resume");
    assertThat(scenario.settle().mails()).hasSize(7);
  }

  @Test
  void aChannelThatHasDeliveredNothingOfItsBacklogForAMinuteIsNotUp() throws Exception {
    smtp.holdVerdictOn("slow@example.com");
    database.ask("slow@example.com", "Slow", "The body.");
    scenario.awaitOutboxRows(1, "state = 'waiting'");
    console.awaitChannel("mail", "up");

    database.execute(
        "update router.outbox set committed_at = committed_at - interval '61 s', last_attempt_at = last_attempt_at - interval '61 s'");

    console.awaitChannel("mail", "stalled");
    assertThat(console.metric("askwire_channel_stalled{channel=\"mail\"}")).isOne();
    smtp.behave();
    console.awaitChannel("mail", "up");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /api/messages?state=lost, 400",
    "GET, /api/messages?before=x, 400",
    "GET, /api/channels/mail/pause, 404",
    "POST, /api/channels/pigeon/pause, 404",
    "POST, /api/messages/x/retry, 404",
    "DELETE, /api/status, 405"
  })
  void aBadRequestIsExplained(String method, String path, int status) {
    Http.Response response = scenario.console.send(method, path, "");

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.json().path("detail").asText()).isNotBlank();
  }

  @ParameterizedTest
  @CsvSource({
    "Origin, https://other.example",
    "Origin, null",
    "Origin, http://127.0.0.1:1",
    "Sec-Fetch-Site, cross-site",
    "Sec-Fetch-Site, same-site",
    "Host, other.example"
  })
  void anotherSiteCannotAct(String header, String value) {
    Http stranger = scenario.console.with(header, value);

    assertThat(stranger.post("/api/channels/mail/pause").status()).isEqualTo(403);
    assertThat(stranger.post("/channels/mail/pause").status()).isEqualTo(403);
    assertThat(console.channel("mail").required("paused").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8081, 200",
    "[::1]:8081, 200",
    "other.example, 403",
    "localhost.other.example, 403",
    "127.0.0.1.other.example, 403"
  })
  void onlyALoopbackNameMayRead(String host, int status) {
    assertThat(scenario.console.with("Host", host).get("/api/messages").status()).isEqualTo(status);
  }

  private static List<String> metricNames(String text, String pattern) {
    List<String> names =
        Pattern.compile(pattern)
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    assertThat(names).isNotEmpty();
    return names;
  }
}
