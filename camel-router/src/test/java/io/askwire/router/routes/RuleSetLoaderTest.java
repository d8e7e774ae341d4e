package io.askwire.router.routes;

import static io.askwire.router.routes.Folders.SHIPPED;
import static io.askwire.router.routes.Folders.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.askwire.router.aggregate.Change;
import io.askwire.router.aggregate.Question;
import io.askwire.router.outbox.Headers;
import io.askwire.router.outbox.Notification;
import io.askwire.router.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuleSetLoaderTest {
  private static final String RULE = "mail-question.yaml";
  private static final String CHANNEL = "channel-mail.yaml";
  private static final String SEND = "- to: outbox:mail";

  private static final Change ASKED =
      new Change(
          "1",
          Change.QUESTION_CREATED,
          Instant.EPOCH,
          new Question(1, "a@example.com", "${env.HOME} {{x}}", "<b>\"é\"</b>", List.of(), false),
          null,
          0,
          "/1");

  private final RuleSetLoader loader = Folders.LOADER;

  static Stream<Arguments> badEdits() {
    return Stream.of(
        arguments(
            RULE,
            "name: To",
            "name: To: x",
            "mail-question.yaml:9: mapping values are not allowed here"),
        arguments(
            RULE, SEND, "- too: outbox:mail", "mail-question.yaml:15: there is no step or key too"),
        arguments(RULE, "name: To", "nme: To", "mail-question.yaml:9: there is no key nme"),
        arguments(
            RULE,
            "question.edited",
            "question.changed",
            "mail-question.yaml:6: there is no change 'question.changed'"),
        arguments(RULE, "title}", "title", "mail-question.yaml:11: expected symbol functionEnd"),
        arguments(
            RULE,
            "${body.question.title}",
            "${bdy}",
            "mail-question.yaml:11: Unknown function: bdy"),
        arguments(
            RULE,
            "question.title",
            "question.titel",
            "mail-question.yaml:11: a question has no 'titel'"),
        arguments("popular-question.yaml", "== 3", "=== 3", "popular-question.yaml:8: "),
        arguments(
            "capture.yaml", "endsWith '.question'\"", "endsWith '.question'", "capture.yaml:"),
        arguments(
            RULE,
            "templates/question",
            "templates/nope",
            "mail-question.yaml:14: the routes folder has no templates/nope.txt"),
        arguments(
            RULE,
            "id: mail-question",
            "id: events",
            "mail-question.yaml:4: the route id events is already used in events.yaml"),
        arguments(
            RULE,
            SEND,
            "- to: outbox:post",
            "mail-question.yaml:15: no route defines the channel 'post'"),
        arguments(
            RULE,
            SEND,
            "- to: http://127.0.0.1:1/",
            "mail-question.yaml:15: a rule cannot use http://127.0.0.1:1/"),
        arguments(
            RULE, SEND, "- toD: outbox:${body}", "mail-question.yaml:15: a rule cannot use toD"),
        arguments(RULE, SEND, "- filter: yes", "mail-question.yaml:15: this step takes keys"),
        arguments(
            RULE,
            SEND,
            "- to: direct:nowhere",
            "mail-question.yaml:15: no route starts from direct:nowhere"),
        arguments(
            "popular-question.yaml",
            "to: outbox:x",
            "to: file:/tmp",
            "popular-question.yaml:17: a rule cannot use file:/tmp"),
        arguments(
            RULE,
            SEND,
            "- to: {uri: 'outbox:mail', disabled: true}",
            "mail-question.yaml:6: the rule mail-question sends nothing"),
        arguments(
            RULE,
            SEND,
            SEND + "?ordered=false",
            "mail-question.yaml:15: to: outbox: takes no options"),
        arguments(
            RULE,
            SEND,
            SEND + "\n        - to: letter:templates/question",
            "templates/question.txt:1: the body is text here"),
        arguments(
            RULE,
            SEND,
            SEND + "\n        - log: x\n        - setBody:\n            simple: ${body.link}",
            "mail-question.yaml:17: the body is text here"),
        arguments(
            RULE,
            "- to: letter:templates/question",
            "",
            "mail-question.yaml:15: the outbox takes text"),
        arguments(RULE, "name: To", "name: Cc", "mail-question.yaml:15: a mail needs a recipient"),
        arguments(
            RULE,
            "${body.question.email}",
            "${bean:java.lang.System}",
            "mail-question.yaml:8: a rule cannot use a bean expression"),
        arguments(
            RULE,
            "    from:",
            "    errorHandler: {deadLetterChannel: {deadLetterUri: 'log:x'}}\n    from:",
            "mail-question.yaml:7: a route cannot have an errorHandler"),
        arguments(
            "templates/popular.txt",
            "question.title",
            "question.titel",
            "templates/popular.txt:1: a change has no 'question.titel'"),
        arguments(
            "templates/question.txt",
            "Your",
            "{{answer.text}}",
            "templates/question.txt:1: a change has no 'answer.text'"),
        arguments(RULE, SEND, "", "mail-question.yaml:6: the rule mail-question sends nothing"),
        arguments(
            RULE,
            "change:question.created,question.edited",
            "timer:tick",
            "mail-question.yaml:6: a route starts from change:"),
        arguments(
            CHANNEL, "smtp:pool", "smpt:pool", "channel-mail.yaml:13: there is no component smpt"),
        arguments(
            "channel-x.yaml", "x:post", "y:post", "channel-x.yaml:15: there is no component y"),
        arguments(
            CHANNEL,
            "concurrency: 32",
            "concurrency: 0",
            "channel-mail.yaml:6: concurrency must be"),
        arguments(
            CHANNEL,
            "outbox:mail",
            "outbox:x",
            "channel-x.yaml:6: the channel x is already defined in channel-mail.yaml"),
        arguments(
            "templates/layout.txt",
            "{{link}}",
            "{{lnk}}",
            "templates/layout.txt:4: a change has no 'lnk'"),
        arguments("templates/layout.html", "{{/answer}}", "", "templates/layout.html:7: "),
        arguments(
            "templates/question.txt",
            "layout",
            "frame",
            "templates/question.txt:1: the routes folder has no templates/frame.txt"));
  }

  @ParameterizedTest
  @MethodSource("badEdits")
  void aBadEditIsRefusedWithItsFileLineAndCause(
      String file, String good, String bad, String fault) {
    RouteFiles files = edited(file, text -> text.replace(good, bad));

    assertThatThrownBy(() -> loader.load(files))
        .isInstanceOf(RouteFault.class)
        .hasMessageStartingWith(fault);
  }

  /** None of these may be told to move to a channel, where it would be refused again. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "throttle: {constant: 2, timePeriodMillis: 3600000, correlationExpression: {header: To}} | rate: 30/minute",
        "delay: {constant: 1000} | rate: 30/minute",
        "sample: {messageFrequency: 2} | filter in the rule",
        "wireTap: {uri: 'log:x'} | would finish later",
        "multicast: {parallelProcessing: true, steps: [log: x]} | stays on its thread",
        "to: seda:x | would finish later",
        "to: nosuch:x | lib folder"
      })
  void aStepThatNoRouteMayHaveGetsTheSameAdviceInARuleAndInAChannel(String step, String advice) {
    String first = "      steps:\n";
    for (String file : List.of(RULE, CHANNEL)) {
      RouteFiles files =
          edited(file, text -> text.replace(first, first + "        - " + step + "\n"));

      assertThatThrownBy(() -> loader.load(files))
          .hasMessageStartingWith(file)
          .hasMessageContaining(advice)
          .hasMessageNotContaining("Move this step");
    }
  }

  @Test
  void aRuleCutShortAtAnyLineIsRefused() {
    List<String> lines = RouteFiles.read(SHIPPED).text(RULE).lines().toList();
    for (int kept = 0; kept < lines.size(); kept++) {
      String start = String.join("\n", lines.subList(0, kept));
      assertThatThrownBy(() -> loader.load(edited(RULE, text -> start)))
          .as(start)
          .hasMessageStartingWith(RULE + ":");
    }
  }

  @Test
  void aChannelCutShortDoesNotPassForOneThatDelivers() {
    RouteFiles files = edited(CHANNEL, text -> text.substring(0, text.indexOf("- to:\n")));

    assertThatThrownBy(() -> loader.load(files)).hasMessageContaining("sends its message nowhere");
  }

  @Test
  void aMailChannelOfAnyNameNeedsARecipientUnlessItSetsOne() {
    RouteFiles files =
        edited(
            RULE,
            text ->
                text.replace("name: To", "name: Reply-To").replace("outbox:mail", "outbox:team"));
    String team =
        files
            .text(CHANNEL)
            .replace("outbox:mail", "outbox:team")
            .replace("channel-mail", "channel-team");
    files.files().put("channel-team.yaml", team);

    assertThatThrownBy(() -> loader.load(files))
        .hasMessageStartingWith("mail-question.yaml:15: a mail needs a recipient");

    String addressing = "- setHeader: {name: To, constant: team@example.com}\n        - to: mime:";
    files.files().put("channel-team.yaml", team.replace("- to: mime:", addressing));

    assertThat(messagesOf(files))
        .extracting(Notification::channel)
        .containsExactly("rabbitmq", "team");
  }

  @Test
  void aFolderAsWindowsAndEditorsLeaveItWorksLikeACleanOne(@TempDir Path folder)
      throws IOException {
    Files.createDirectory(folder.resolve("templates"));
    for (var file : RouteFiles.read(SHIPPED).files().entrySet()) {
      Files.writeString(
          folder.resolve(file.getKey().replace("question.yaml", "question.YML")),
          "\uFEFF" + file.getValue().replace("\n", "\r\n"));
    }
    for (String litter :
        List.of(
            ".events.yaml.swp", "events.yaml~", "#events.yaml#", ".#events.yaml", "old.yaml.off")) {
      Files.write(folder.resolve(litter), new byte[] {-1, 0});
    }

    assertThat(messagesOf(RouteFiles.read(folder)))
        .hasSize(2)
        .isEqualTo(messagesOf(RouteFiles.read(SHIPPED)));
  }

  @Test
  void aValueIsEscapedForItsKindOfFileAndNeverEvaluated() {
    RouteFiles files =
        edited("events.yaml", text -> text.replace("cloudevent:json", "mustache:templates/a.json"));
    files.files().put("templates/a.json", "[\"{{question.text}}\", \"{{question.title}}\"]");

    List<Notification> messages = messagesOf(files);

    assertThat(Json.read(messages.get(0).body(), String[].class))
        .containsExactly("<b>\"é\"</b>", "${env.HOME} {{x}}");
    assertThat(messages.get(1).body()).contains("<b>\"é\"</b>");
    assertThat(messages.get(1).headers()).containsEntry("Subject", "[Askwire] ${env.HOME} {{x}}");
    assertThat(messages.get(1).headers().get(Headers.HTML))
        .contains("&lt;b&gt;&quot;é&quot;&lt;/b&gt;");
  }

  private List<Notification> messagesOf(RouteFiles files) {
    try (RuleSet rules = loader.load(files)) {
      List<Notification> messages = new ArrayList<>();
      rules.decide(ASKED, (audience, change) -> List.of(), messages::add);
      return messages;
    }
  }
}
